#include "links.hpp"

#include <fmt/format.h>

namespace sandtable::io::roster {
namespace {

QString link_key(const QString& name) {
    return name.normalized(QString::NormalizationForm_KC).simplified().toCaseFolded().replace(u'’', '\'');
}

} // namespace

void RowLinker::add_character(const RowReader& cells, const Character& character) {
    character_rows_.push_back(cells);
    characters_.emplace(std::pair(Reference::Name, link_key(cells.text(Column::Name))), character.id);
    characters_.emplace(std::pair(Reference::Id, link_key(cells.text(Column::Id))), character.id);
    characters_.emplace(std::pair(Reference::BrigadeName, link_key(cells.value(Column::Commander))), character.id);
}

void RowLinker::add_unit(const RowReader& cells, const Unit& unit) {
    unit_rows_.push_back(cells);
    units_.emplace(std::pair(Reference::Name, link_key(cells.text(Column::Name))), unit.id);
    units_.emplace(std::pair(Reference::Id, link_key(cells.text(Column::Id))), unit.id);
}

void RowLinker::link(Roster& roster) {
    for (std::size_t i = 0; i < unit_rows_.size(); ++i) {
        roster.pieces.units[i].edit().brigade = look_up(unit_rows_[i], Column::Commander, characters_, roster);
    }
    for (std::size_t i = 0; i < character_rows_.size(); ++i) {
        roster.pieces.characters[i].edit().leads = look_up(character_rows_[i], Column::Leads, units_, roster);
    }
    say_what_links_nothing();
}

void RowLinker::say_what_links_nothing() const {
    for (const RowReader& cells : character_rows_) {
        const QString brigade = link_key(cells.value(Column::Commander));
        if (!brigades_named_.contains(brigade) && brigade != link_key(cells.text(Column::Name))) {
            cells.leave_out(Column::Commander,
                            "a character has no commander, and no unit is in a brigade of that name");
        }
    }
    for (const std::vector<RowReader>* rows : {&character_rows_, &unit_rows_}) {
        const auto first =
            std::ranges::find_if(*rows, [](const RowReader& cells) { return !cells.value(Column::Id).isEmpty(); });
        if (first != rows->end() && !ids_used_) {
            first->note(Column::Id, "the ids are left out; they serve only to name a row under Commander or Leads");
            return;
        }
    }
}

std::string RowLinker::look_up(const RowReader& cells, Column column, const Directory& directory,
                               const Roster& roster) {
    const QString name = cells.value(column);
    if (name.isEmpty()) {
        return {};
    }
    const QString key = link_key(name);
    for (const Reference reference : {Reference::Id, Reference::Name, Reference::BrigadeName}) {
        const auto [first, end] = directory.equal_range({reference, key});
        if (first != end && std::next(first) == end) {
            ids_used_ = ids_used_ || reference == Reference::Id;
            if (reference == Reference::BrigadeName) {
                brigades_named_.insert(key);
            }
            return first->second;
        }
    }
    const bool ambiguous = directory.contains({Reference::Name, key});
    if (plain_words(cells.heading(column)) == "brigade" && !ambiguous) {
        cells.note(column, fmt::format("no one character is called or leads \"{}\", so the unit is in no brigade",
                                       name.toStdString()));
        return {};
    }
    Ids names;
    for (auto entry = directory.begin(); entry != directory.end() && roster.problems.size() < 20; ++entry) {
        if (entry->first.first == Reference::Name) {
            names.push_back(entry->first.second.toStdString());
        }
    }
    const auto like = closest_name(key.toStdString(), names);
    const auto meant = like ? directory.find({Reference::Name, QString::fromStdString(*like)}) : directory.end();
    const std::string guess =
        meant == directory.end() ? "" : fmt::format("; did you mean \"{}\"?", roster.pieces.label_of(meant->second));
    const char* what = column == Column::Commander ? "character" : "unit";
    cells.fail(column, ambiguous ? fmt::format("more than one {} is called \"{}\"", what, name.toStdString())
                                 : fmt::format("the list has no {} called \"{}\"{}", what, name.toStdString(), guess));
    return {};
}

} // namespace sandtable::io::roster
