#include "sandtable/workspace/document.hpp"

#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/rules/apply.hpp"

#include <QFileInfo>

namespace sandtable::workspace {
namespace {

constexpr int autosave_delay_ms = 2000;
/// Editors write a file in several steps; it is looked at once they have settled.
constexpr int disk_delay_ms = 200;

} // namespace

Document::Document() {
    autosave_timer_.setSingleShot(true);
    disk_timer_.setSingleShot(true);
    connect(&autosave_timer_, &QTimer::timeout, this, &Document::write_autosave);
    connect(&disk_timer_, &QTimer::timeout, this, &Document::look_at_disk);
    connect(this, &Session::changed, this, [this] {
        if (!autosave_timer_.isActive()) {
            autosave_timer_.start(autosave_delay_ms);
        }
    });
    const auto look_soon = [this] { disk_timer_.start(disk_delay_ms); };
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, look_soon);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, look_soon);
}

bool Document::differs_on_disk() const {
    return QFileInfo::exists(path()) && io::version_on_disk(path()).digest != file_.digest;
}

void Document::begin(Game game, const io::FileVersion& file, bool clean) {
    before_trial_.reset();
    edit_history() = History(std::move(game));
    saved_serial_ = clean ? std::optional(history().serial()) : std::nullopt;
    follow(file);
    ruleset_from_ = path();
    autosave_.clear();
    emit opened();
    emit changed();
}

void Document::follow(const io::FileVersion& file) {
    file_ = file;
    file_.path = file.path.isEmpty() ? file.path : QFileInfo(file.path).absoluteFilePath();
    announced_ = file.digest;
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
    if (QFileInfo::exists(path())) {
        // The folder too, as a file that is replaced takes its watch with it.
        watcher_.addPaths({path(), QFileInfo(path()).path()});
    }
}

void Document::start(Game game) {
    begin(std::move(game), {}, true);
}

void Document::open(const QString& path) {
    const QByteArray bytes = io::read_bytes(path);
    begin(io::parse_battle(io::decode_text(bytes, path), path), {path.startsWith(":/") ? QString() : path, bytes},
          true);
}

void Document::recover(const Abandoned& work, std::size_t generation) {
    Game game = io::load_battle(work.generations.at(generation).path);
    begin(std::move(game), io::version_on_disk(work.origin), false);
    // A file that has changed since then holds work of its own, so saving over it must be asked about.
    file_.digest = work.digest;
    write_autosave();
}

void Document::reload(const QString& step) {
    const QByteArray bytes = io::read_bytes(path());
    Game read = io::parse_battle(io::decode_text(bytes, path()), path());
    end_trial();
    edit_history().push(std::move(read), step);
    saved_serial_ = history().serial();
    follow({path(), bytes});
    emit changed();
}

void Document::save(const QString& path) {
    write(path, file_);
}

void Document::overwrite() {
    write(path(), {});
}

void Document::write(const QString& path, const io::FileVersion& basis) {
    follow(io::save_battle(real().game(), path, ruleset_from_, basis));
    saved_serial_ = real().serial();
    autosave_timer_.stop();
    autosave_.clear();
    emit saved();
}

void Document::begin_trial() {
    if (!before_trial_) {
        before_trial_ = std::exchange(edit_history(), History(game()));
        emit changed();
    }
}

void Document::end_trial() {
    if (before_trial_) {
        edit_history() = *std::exchange(before_trial_, std::nullopt);
        emit changed();
    }
}

Outcome Document::perform_for_real(const QString& step, const Actions& actions) {
    if (!before_trial_) {
        return perform(step, actions);
    }
    const Game game = before_trial_->game();
    const Actions traced = before_trial_->with_undone_rolls(actions);
    Outcome outcome = rules::apply_all(*game.ruleset, game.battle, traced);
    if (const auto* applied = std::get_if<Applied>(&outcome)) {
        before_trial_->push({applied->ruleset ? applied->ruleset : game.ruleset, applied->battle}, step, traced);
        emit changed();
    }
    return outcome;
}

void Document::autosave_now() {
    autosave_timer_.stop();
    if (modified()) {
        autosave_.write(real().game(), path(), file_.digest);
    } else {
        autosave_.clear();
    }
}

void Document::write_autosave() {
    try {
        autosave_now();
    } catch (const io::FileError& error) {
        emit autosave_failed(QString::fromUtf8(error.what()));
    } catch (const std::bad_alloc&) {
        emit autosave_failed(tr("There is not enough memory."));
    }
}

void Document::look_at_disk() {
    if (path().isEmpty()) {
        return;
    }
    if (QFileInfo::exists(path()) && watcher_.files().isEmpty()) {
        watcher_.addPath(path());
    }
    const QByteArray digest = io::version_on_disk(path()).digest;
    const bool is_news = announced_ != digest;
    announced_ = digest;
    if (is_news && digest != file_.digest) {
        saved_serial_.reset();
        emit changed();
        emit changed_on_disk();
    }
}

} // namespace sandtable::workspace
