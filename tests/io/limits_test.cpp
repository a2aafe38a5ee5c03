#include "support/ford.hpp"
#include "support/mentions.hpp"
#include "support/scratch.hpp"

#include <QBuffer>
#include <QFile>
#include <QImage>

#include <zip.h>

// Each call runs under the memory cap that Scratch::cli sets.
using namespace sandtable::support;

namespace {

std::string repeated(std::string_view text, qsizetype times) {
    return QByteArrayView(text).toByteArray().repeated(times).toStdString();
}

std::string battle_with_picture(const QByteArray& bytes) {
    return replaced(ford_battle(), R"("units")",
                    R"("pictures": [{"id": "p", "area": {"x": 0, "y": 0, "width": 900, "depth": 600}, "data": ")" +
                        bytes.toBase64().toStdString() + R"("}], "units")");
}

void check_refused(const Scratch& scratch, const QString& call, const std::string& cause) {
    INFO(call.toStdString());
    const CliRun run = scratch.cli(call.split(' '));
    CHECK(run.status == 2);
    CHECK_THAT(run.err.substr(0, 2000), mentions(cause));
    CHECK_FALSE(scratch.files().contains("out.json"));
}

} // namespace

TEST_CASE("A battle past a limit is refused within a gigabyte") {
    const Scratch scratch;
    const auto refused = [&](const std::string& text, const std::string& cause) {
        scratch.write("a.json", text);
        check_refused(scratch, "check a.json", cause);
    };
    refused(replaced(ford_battle(), R"("count": 10)", R"("count": 1000000000)"), "1000");
    refused(replaced(ford_battle(), "412.5", "1e308"), "at most 1000000 mm");
    refused(repeated("[", 100'000), "limit of 64");
    refused("[" + repeated(R"({"a":[]},)", 10'000'000), "3,000,000 values");
    scratch.write("a.json", ford_battle());
    check_refused(scratch, "render a.json -o out.png --width 20000", "100 megapixels");
}

TEST_CASE("A battle's picture is refused past 100 megapixels, and not before") {
    const char* format = GENERATE("PNG", "JPEG");
    const auto blank = [&](int width, int height) {
        QByteArray bytes;
        QBuffer buffer(&bytes);
        QImage image(width, height, QImage::Format_Mono);
        image.fill(0);
        REQUIRE(image.save(&buffer, format));
        return battle_with_picture(bytes);
    };
    const Scratch scratch;
    scratch.write("a.json", blank(12'501, 8000));
    check_refused(scratch, "check a.json", "12501 by 8000 pixels, past the limit of 100 megapixels");
    scratch.write("a.json", blank(12'500, 8000));
    CHECK(scratch.cli({"check", "a.json"}).status == 0);
}

TEST_CASE("A battle's picture that is cut off, or that could name other files, is kept but not drawn") {
    const Scratch scratch;
    scratch.write("a.json",
                  battle_with_picture(GENERATE(R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>)",
                                               "\x89PNG\r\n", "\xFF\xD8\xFF\xE1\x7F\x7F and no more")));
    REQUIRE(scratch.cli({"render", "a.json", "-o", "a.svg"}).status == 0);
    CHECK_THAT(scratch.read("a.svg"), mentions("must be a valid PNG or JPEG"));
}

TEST_CASE("An archive that unpacks to gigabytes is refused within a gigabyte") {
    const Scratch scratch;
    // Two gigabytes of zeros that are never on the disk: the file is one hole.
    REQUIRE(QFile::resize(scratch.write("a.ros", ""), 2'000'000'000));
    zip_t* archive = zip_open(scratch.path("a.rosz").toLocal8Bit(), ZIP_CREATE, nullptr);
    const zip_int64_t entry =
        zip_file_add(archive, "a.ros", zip_source_file(archive, scratch.path("a.ros").toLocal8Bit(), 0, 0), 0);
    zip_set_file_compression(archive, entry, ZIP_CM_DEFLATE, 1);
    REQUIRE(zip_close(archive) == 0);
    check_refused(scratch, "import a.rosz --ruleset rank-and-file -o out.json", "limit of 100 MB");
}

TEST_CASE("A runaway expression is refused within a gigabyte") {
    const Scratch scratch;
    const auto refused = [&](const std::string& values, const std::string& cause) {
        scratch.write("a.json",
                      R"({"format": "sandtable-ruleset", "extends": "rank-and-file", "values": )" + values + "}");
        check_refused(scratch, "validate a.json", cause);
    };
    refused(R"({"a": {"is": ")" + repeated("(", 1'000'000) + R"("}})", "2000 characters");
    refused(R"({"a": {"is": "b + 1"}, "b": {"is": "a + 1"}})", "in a circle");
}

TEST_CASE("An army list past a limit is refused within a gigabyte") {
    const Scratch scratch;
    const auto refused = [&](const std::string& text, const std::string& cause) {
        scratch.write("list", text);
        check_refused(scratch, "import list --ruleset rank-and-file -o out.json", cause);
    };
    refused(R"(<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c"><!ENTITY d "&b;&b;">]><roster name="&d;"/>)",
            "entities");
    refused("<roster>" + repeated("<a>", 100'000), "64 deep");
    refused("<roster>" + repeated("<selection/>", 7'000'000), "selections");
    refused("<roster><selection>" + repeated("<category/>", 8'000'000), "elements");
    refused("Type,Count\n" + repeated("infantry,1\n", 8'000'000), "rows");
    refused("Type,Count\n" + repeated("a,", 40'000'000), "cells");
    refused("Type,Count\ninfantry,1000000000", "1000");
}

TEST_CASE("A spreadsheet may have 40,000 rows, and no more") {
    const Scratch scratch;
    const std::string full = "Type,Count\ninfantry,4\n" + repeated("Total,4\n", 39'998);
    scratch.write("list.csv", full + "Total,4\n");
    check_refused(scratch, "import list.csv --ruleset rank-and-file -o out.json", "limit of 40,000 rows");
    scratch.write("list.csv", full);
    CHECK(scratch.cli({"import", "list.csv", "--ruleset", "rank-and-file", "-o", "out.json"}).status == 0);
}
