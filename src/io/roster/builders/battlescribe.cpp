// BattleScribe's XML, which New Recruit writes too.
#include "sandtable/model/limits.hpp"
#include "selection.hpp"

#include <QXmlStreamReader>

namespace sandtable::io::roster {
namespace {

/// XML allows nothing before its declaration, but a pasted roster often starts with a blank line.
QByteArray without_leading_space(const QByteArray& xml) {
    const auto* start = std::ranges::find_if_not(xml, [](char c) { return QByteArrayView(" \t\r\n").contains(c); });
    return xml.mid(start - xml.begin());
}

/// Reads the tree of selections, of every force, and nothing else.
class SelectionParser {
public:
    SelectionParser(const QByteArray& xml, const std::string& file) : xml_(without_leading_space(xml)), file_(file) {}

    ListTree parse() {
        Selection root;
        while (!xml_.atEnd() && !xml_.isStartElement()) {
            if (xml_.readNext() == QXmlStreamReader::DTD) {
                xml_.raiseError("a roster may not have a DOCTYPE or define XML entities");
            }
        }
        if (xml_.error() == QXmlStreamReader::NotWellFormedError) {
            xml_.raiseError(xml_.errorString() + " A roster is XML, saved in the encoding that its first line "
                                                 "declares, or in UTF-8 if it declares none.");
        }
        if (xml_.isStartElement() && xml_.name() != u"roster") {
            xml_.raiseError("this is XML, but not a BattleScribe roster");
        }
        list_.name = attribute("name");
        list_.header = attribute("gameSystemName");
        read_within(root, 1);
        while (!xml_.atEnd()) {
            xml_.readNext();
        }
        if (xml_.hasError()) {
            throw FileError({{file_,
                              static_cast<int>(xml_.lineNumber()),
                              static_cast<int>(xml_.columnNumber()) + 1,
                              {},
                              xml_.errorString().toStdString()}});
        }
        list_.entries = std::move(root.parts);
        return std::move(list_);
    }

private:
    [[nodiscard]] QString attribute(const char* name) const {
        return xml_.attributes().value(QLatin1String(name)).toString().simplified();
    }

    void read_characteristic(Selection& owner) {
        const QString name = plain_words(attribute("name"));
        const QString old_style = attribute("value");
        const QString value = old_style + xml_.readElementText(QXmlStreamReader::SkipChildElements).simplified();
        if (owner.profiles.empty()) {
            owner.profiles.emplace_back();
        }
        owner.profiles.back().characteristics.emplace_back(name, value);
    }

    void read_within(Selection& owner, std::size_t depth) {
        if (depth > limits::nesting) {
            xml_.raiseError("elements are nested more than 64 deep");
        }
        while (xml_.readNextStartElement()) {
            if (++elements_ > limits::list_values) {
                xml_.raiseError("there are more elements than the limit of 1,000,000");
            }
            if (xml_.name() == u"characteristic") {
                read_characteristic(owner);
                continue;
            }
            Selection* inner = &owner;
            if (xml_.name() == u"selection") {
                if (++selections_ > limits::bases) {
                    xml_.raiseError("there are more selections than the limit of 200,000");
                }
                inner =
                    &owner.parts.emplace_back(attribute("name"), attribute("customName"), attribute("type").toLower());
                inner->line = static_cast<int>(xml_.lineNumber());
                inner->number = selection_number(attribute("number"), *inner, file_);
            } else if (xml_.name() == u"profile") {
                owner.profiles.push_back({attribute("name")});
            } else if (xml_.name() == u"category") {
                owner.categories.append(attribute("name"));
                if (attribute("primary") == "true") {
                    owner.primary = attribute("name");
                }
            } else if (xml_.name() == u"cost" && is_points(attribute("name"))) {
                owner.points += attribute("value").toDouble();
                // The roster's own costs lie directly within it, and a force's deeper.
                if (depth == 2) {
                    list_.total = attribute("value").toDouble();
                }
            } else if (xml_.name() == u"costLimit" && is_points(attribute("name"))) {
                list_.limit = attribute("value").toDouble();
            }
            read_within(*inner, depth + 1);
        }
    }

    QXmlStreamReader xml_;
    std::size_t elements_ = 0;
    long long selections_ = 0;
    const std::string& file_;
    ListTree list_;
};

} // namespace

ListTree read_battlescribe(const QByteArray& xml, const std::string& file) {
    return SelectionParser(xml, file).parse();
}

} // namespace sandtable::io::roster
