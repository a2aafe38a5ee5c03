#include "gui/ruleset_editor/ruleset_draft.hpp"

#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QIODevice>
#include <QUrl>
#include <QUuid>

// A draft is the text under one comment line, so it can also be rescued in any editor.
namespace sandtable::gui {
namespace {

QDir drafts_folder() {
    return {QDir::cleanPath(io::user_ruleset_folder() + "/../ruleset-drafts")};
}

/// The drafts whose editors are gone, newest first, each with its file.
std::vector<std::pair<QString, RulesetDraft::Content>> abandoned_drafts() {
    std::vector<std::pair<QString, RulesetDraft::Content>> all;
    for (const QFileInfo& info : drafts_folder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(info.filePath() + ".lock");
        lock.setStaleLockTime(0);
        QFile file(info.filePath());
        if (!lock.tryLock() || !file.open(QIODevice::ReadOnly)) {
            continue;
        }
        if (const QList<QByteArray> words = file.readLine().trimmed().split(' '); words.size() == 3) {
            all.push_back(
                {info.filePath(), {QUrl::fromPercentEncoding(words[1]), words[2], QString::fromUtf8(file.readAll())}});
        }
    }
    return all;
}

} // namespace

RulesetDraft::RulesetDraft()
    : file_(drafts_folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")), lock_(file_ + ".lock") {
    lock_.setStaleLockTime(0);
}

void RulesetDraft::keep(const Content& content) {
    if (kept_ == content) {
        return;
    }
    drafts_folder().mkpath(".");
    if (!lock_.isLocked() && !lock_.tryLock()) {
        throw io::FileError(drafts_folder().path().toStdString(), "cannot be written");
    }
    io::write_bytes(file_, "// " + QUrl::toPercentEncoding(content.path, "/:") + ' ' + content.basis + '\n' +
                               content.text.toUtf8());
    kept_ = content;
}

void RulesetDraft::drop() {
    if (kept_) {
        kept_.reset();
        QFile::remove(file_);
    }
}

std::optional<RulesetDraft::Content> RulesetDraft::adopt(const QString& path) {
    for (const auto& [file, content] : abandoned_drafts()) {
        if (content.path == path) {
            keep(content);
            QFile::remove(file);
            return content;
        }
    }
    return std::nullopt;
}

QStringList RulesetDraft::abandoned() {
    QStringList paths;
    for (const auto& draft : abandoned_drafts()) {
        paths << draft.second.path;
    }
    paths.removeDuplicates();
    return paths;
}

QByteArray RulesetDraft::digest_of(const QString& text) {
    return QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex();
}

} // namespace sandtable::gui
