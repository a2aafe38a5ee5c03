#include "page.hpp"

#include "sandtable/cards/to_do.hpp"
#include "sandtable/render/map.hpp"

#include <fmt/ranges.h>

namespace sandtable::server {
namespace {

QJsonObject entries_json(const Entries& entries) {
    QJsonObject json;
    for (const auto& [name, value] : entries) {
        json[qs(name)] = qs(value);
    }
    return json;
}

Part plain_button(const QString& id, const QString& words) {
    return {{{"is", "button"}, {"id", id}, {"text", words}}};
}

QJsonArray parts_json(const Parts& parts) {
    return array_of(parts, [](const Part& each) { return each.json; });
}

} // namespace

Entries entries_in(const QJsonObject& json) {
    constexpr qsizetype most_entries = 300;
    constexpr qsizetype longest_entry = 8'000;
    Entries entries;
    for (auto each = json.begin(); each != json.end(); ++each) {
        if (json.size() > most_entries || each->toString().size() > longest_entry) {
            throw Rejection(Status::TooLarge, "A page takes up to 300 entries, of up to 8,000 characters each.");
        }
        entries[each.key().toStdString()] = each->toString().toStdString();
    }
    return entries;
}

Part Part::with(const char* key, const QJsonValue& value) const {
    Part changed = *this;
    changed.json[key] = value;
    return changed;
}

Part text(const QString& words, const char* look) {
    return {{{"is", "text"}, {"text", words}, {"look", look}}};
}

Part setting(const QString& id, const QString& words, const Entries& entries) {
    return plain_button(id, words).with("sets", entries_json(entries));
}

Part opening(const QString& id, const QString& words, const Entries& entries) {
    return plain_button(id, words).with("opens", entries_json(entries));
}

std::string joined(const Ids& ids) {
    return fmt::format("{}", fmt::join(ids, "\n"));
}

void Card::add_text(const QString& words, const char* look) {
    if (!words.isEmpty()) {
        add_row({text(words, look)});
    }
}

void Card::add(const char* look, const Parts& parts) {
    if (!parts.empty()) {
        rows_.append(QJsonObject{{"look", look}, {"parts", parts_json(parts)}});
    }
}

Page::Page(const View& shown, const Entries& entered)
    : view(shown), entries(entered), point(QString::fromLatin1(cards::point_of_game(battle()).left(12))) {}

std::string Page::entry(const std::string& name) const {
    return entries.contains(name) ? entries.at(name) : std::string();
}

Ids Page::ids_entered(const std::string& name) const {
    QStringList ids = qs(entry(name)).split('\n', Qt::SkipEmptyParts);
    ids.removeDuplicates();
    Ids found(ids.size());
    std::ranges::transform(ids, found.begin(), &QString::toStdString);
    return found;
}

Subject Page::piece() const {
    if (!battle().piece(entry("id"))) {
        throw Rejection(Status::NotFound, Phones::tr("There is no such piece."));
    }
    return *battle().subject(entry("id"));
}

std::optional<double> Page::length_entered(const std::string& name) const {
    const QString typed = qs(entry(name)).trimmed();
    const std::optional<double> length = parse_length(typed.toStdString(), unit());
    if (!typed.isEmpty() && !(length && *length >= 0 && *length <= limits::table_side)) {
        throw Rejection(Status::BadRequest, Phones::tr("\"%1\" will not do as a distance. Type a number from 0, in %2.")
                                                .arg(typed.left(20), qs(symbol_of(unit()))));
    }
    return length;
}

std::optional<double> Page::number_entered(const std::string& name, double least, double most) const {
    const QString typed = qs(entry(name)).trimmed();
    const std::optional<double> number = parse_decimal(QString(typed).replace(',', '.').toStdString());
    if (!typed.isEmpty() && !(number && *number >= least && *number <= most)) {
        throw Rejection(Status::BadRequest,
                        Phones::tr("\"%1\" will not do. Type a number from %2 to %3.")
                            .arg(typed.left(20), qs(format_number(least)), qs(format_number(most))));
    }
    return number;
}

Part Page::button(const QString& id, const QString& words, Press press) {
    presses_[id] = {point, std::move(press)};
    return plain_button(id, words).with("point", point);
}

Part Page::answering(const QString& id, const QString& words, Actions actions) {
    return button(id, words, [this, actions = std::move(actions)](const Pressing& /*pressing*/) {
        return Wanted{Wanted::Kind::Answer, title, actions};
    });
}

Part Page::switching(const QString& id, const QString& words, TableState::Seats TableState::* seats) {
    const bool is_on = (view.table.*seats).contains(view.side);
    const QString very_point = std::exchange(point, moment_of(battle()));
    const Part made = button(is_on ? "not-" + id : id, words, [this, seats, is_on](const Pressing& pressing) {
        set_member(pressing.table.*seats, view.side, !is_on);
        return Wanted();
    });
    point = very_point;
    return made.with("on", is_on).with("stays");
}

Part Page::field(const std::string& name, const QString& label, const QString& hint) const {
    return {{{"is", "field"}, {"id", qs(name)}, {"text", label}, {"hint", hint}, {"keys", "decimal"}}};
}

Part Page::select(const std::string& name, const QString& label, const std::vector<planning::quick::Option>& options,
                  const std::string& chosen) const {
    const auto option_json = [](const planning::quick::Option& each) {
        return QJsonObject{{"id", qs(each.id)}, {"name", qs(each.name)}};
    };
    return {{{"is", "select"},
             {"id", qs(name)},
             {"text", label},
             {"value", qs(chosen)},
             {"options", array_of(options, option_json)}}};
}

Part Page::dot(const std::string& side) const {
    return {{{"is", "dot"}, {"colour", battle().side(side) ? render::side_colour(battle(), side).name() : QString()}}};
}

QJsonObject Page::json() const {
    return {{"title", title},
            {"topic", topic},
            {"on_table", on_table},
            {"takes_taps", takes_taps},
            {"sketch", scene.sketch.has_value()},
            {"place", array_of(scene.chosen, qs)},
            {"cards", array_of(cards_, [](const Card& each) { return each.json(); })},
            {"footer", parts_json(footer)}};
}

Wanted Page::press(const QString& id, const QString& at, const Pressing& pressing) const {
    const auto found = presses_.find(id);
    if (found == presses_.end() || found->second.first != at) {
        throw Rejection(Status::Conflict, Phones::tr("The battle had moved on. Look again."));
    }
    return found->second.second(pressing);
}

} // namespace sandtable::server
