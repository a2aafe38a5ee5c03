#include "gui/ruleset_editor/forms/rule_index.hpp"

#include "gui/ruleset_editor/forms/rule_labels.hpp"
#include "gui/ruleset_editor/forms/rule_search.hpp"
#include "gui/ruleset_editor/json_outline.hpp"
#include "gui/ruleset_editor/schema_place.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/expr/dice.hpp"
#include "sandtable/io/plain_words.hpp"
#include "sandtable/io/rule_texts.hpp"

#include <QCoreApplication>
#include <QRegularExpression>

namespace sandtable::gui {
namespace {

/// How a rule is shown, kept or wired to others. The text is the place to change these.
const QStringList unlisted_keys{
    "name",         "order",     "origin",        "origins",   "where",  "note",   "else", "says",
    "says_not",     "quiet",     "working",       "spare",     "length", "type",   "of",   "means",
    "pattern",      "does",      "shape",         "on",        "give",   "by",     "keys", "target",
    "assumed_when", "needed_by", "as_move_began", "stand_ins", "rows",   "causes", "shows"};
/// These hold sentences, which a search reads too.
const QStringList sentence_keys{"else", "says", "says_not", "say", "why", "note", "counts"};

class RuleIndexer {
    Q_DECLARE_TR_FUNCTIONS(RuleIndexer)
    using Node = JsonOutline::Node;
    using Kind = RuleValue::Kind;

public:
    RuleIndexer(const Ruleset& ruleset, const Ruleset* inherited)
        : ruleset_(ruleset), source_(qs(ruleset.source)), parent_(inherited ? qs(inherited->source) : QString()) {
        name_traits();
    }

    std::vector<IndexedRule> index() {
        const SchemaPlace root;
        for (const QString& section : source_.keys({})) {
            const SchemaPlace place = root.at(section);
            if (QStringList{"examples", "goes_with", "blanks", "stand_ins", "house_values"}.contains(section) ||
                !source_.is_object(*source_.find({section}))) {
                continue;
            }
            if (!place.is_keyed_by_id()) {
                add_rule({section}, place);
                continue;
            }
            for (const QString& id : source_.keys({section})) {
                add_rule({section, id}, place.at(id));
            }
        }
        add_used_values();
        return std::move(rules_);
    }

private:
    /// Where the walk through a rule has got to.
    struct Spot {
        const Node* node = nullptr;
        SchemaPlace place;
        QStringList path;           ///< It stops growing inside a list.
        const Node* list = nullptr; ///< The outermost list that holds it.
        QString part;
        QString part_note;
        QString label;
        QString words; ///< Of the objects that hold it, up to its rule.
        bool in_effect = false;
    };

    /// A rule's number is often kept in a named value, which is then shown with the rule too.
    void add_used_values() {
        for (const auto& [user, id] : uses_) {
            const IndexedRule& used = *std::ranges::find(rules_, QStringList{"values", id}, &IndexedRule::path);
            if (used.values.empty() || used.values.front().spare) {
                continue;
            }
            if (RuleValue value = used.values.front();
                value.kind != Kind::Formula || value.words.contains(io::gap_mark)) {
                value.part = tr("Values that it uses");
                value.label = used.name;
                value.found_by = searchable(used.name);

                rules_[user].values.push_back(std::move(value));
            }
        }
    }

    /// A trait is also found by the name of what reads it, as a pace is by "move".
    void name_traits() {
        const io::RuleTexts texts(ruleset_);
        for (const io::RuleTexts::Text& text : texts.all()) {
            const bool is_named = text.keys.size() > 2 && (text.keys[0] == "facts" || text.keys[0] == "values");
            for (const std::string& name : text.reads) {
                if (is_named && name.starts_with(io::RuleTexts::trait_name({}))) {
                    trait_words_[name] += ' ' + name_at({qs(text.keys[0]), qs(text.keys[1])});
                }
            }
        }
    }

    [[nodiscard]] QString name_of(const Node* node, const QString& id) const {
        const QString name = source_.plain(source_.member(node, "name"));
        return name.isEmpty() ? id_label(id) : title_of(name.toStdString());
    }

    [[nodiscard]] QString name_at(const QStringList& path) const { return name_of(source_.find(path), path.back()); }

    [[nodiscard]] QString sentences_of(const Node* node) const {
        static const QRegularExpression gap(R"(\{[^}]*\})");
        QStringList all;
        for (const QString& key : sentence_keys) {
            all << source_.plain(source_.member(node, key)).replace(gap, "…");
        }
        all.removeAll(QString());
        return all.join(' ');
    }

    void add_rule(const QStringList& path, const SchemaPlace& place) {
        const Node* node = source_.find(path);
        IndexedRule& rule = rules_.emplace_back();
        rule.path = path;
        rule.section = path.size() == 1 ? tr("General rules") : section_label(path.front());
        rule.name = path.size() == 1 ? section_label(path.front()) : name_of(node, path.back());
        const auto origin = spelled<Origin>(source_.plain(source_.member(node, "origin")).toStdString());
        QStringList about{source_.plain(source_.member(node, "note"))};
        if (origin) {
            const Citation citation{*origin, source_.plain(source_.member(node, "where")).toStdString()};
            about.prepend(tr("Origin: %1.").arg(qs(citation.text())));
        }
        rule.about = about.join(' ').trimmed();
        rule.found_by = searchable(
            QStringList{rule.name, path.size() == 1 ? QString() : rule.section, path.join(' '), sentences_of(node)}
                .join(' '));
        const Spot spot{.node = node, .place = place, .path = path, .label = value_label("is")};
        walk(spot);
        if (const Table* table = path.front() == "tables" ? ruleset_.tables.find(path.back().toStdString()) : nullptr) {
            add_cells(
                *table,
                {.node = source_.member(node, "rows"), .place = place.at("rows"), .path = path + QStringList("rows")},
                source_.member(node, "stand_ins"), 0);
        } else if (source_.is_object(*node)) {
            add_spares(spot);
        }
        std::ranges::stable_partition(rule.values, [](const RuleValue& value) { return value.part.isEmpty(); });
    }

    void walk(const Spot& spot) {
        if (source_.is_object(*spot.node)) {
            walk_members(spot);
        } else if (source_.is_list(*spot.node)) {
            walk_items(spot);
        } else if (const auto kind = kind_of(spot)) {
            add_value(spot, *kind);
        }
    }

    void walk_items(const Spot& spot) {
        for (int number = 0; const std::size_t child : spot.node->children) {
            Spot inner = spot;
            inner.node = &source_.node(child);
            inner.place = spot.place.at({});
            inner.list = spot.list ? spot.list : spot.node;
            if (source_.is_object(*inner.node)) {
                enter_part(inner, part_label(spot.node->key), name_of(inner.node, QString::number(++number)));
                walk(inner);
            }
        }
    }

    void enter_part(Spot& spot, const QString& kind, const QString& name) const {
        const QString heading = kind.isEmpty() ? name : tr("%1: %2").arg(kind, name);
        spot.part = spot.part.isEmpty() ? heading : spot.part + " · " + heading;
        spot.part_note = sentences_of(spot.node);
        spot.words += ' ' + spot.part_note;
        spot.label.clear();
        spot.in_effect = spot.in_effect || spot.place.is("effect");
    }

    void walk_members(const Spot& spot) {
        const bool by_id = spot.place.is_keyed_by_id();
        for (const std::size_t child : spot.node->children) {
            Spot inner = spot;
            inner.node = &source_.node(child);
            const QString& key = inner.node->key;
            if (!by_id && unlisted_keys.contains(key)) {
                continue;
            }
            inner.place = spot.place.at(key);
            inner.path << (spot.list ? QStringList() : QStringList(key));
            inner.words += ' ' + key;
            const bool is_object = source_.is_object(*inner.node);
            if (by_id && is_object) {
                enter_part(inner, part_label(spot.node->key), name_of(inner.node, key));
            } else if (spot.place.is("traits")) {
                inner.label = id_label(key);
                inner.words += trait_words_[io::RuleTexts::trait_name(key.toStdString())];
            } else if (by_id) {
                inner.label = tr("%1: %2").arg(part_label(spot.node->key), id_label(key));
            } else if (is_object && !inner.place.is_keyed_by_id() && !inner.place.is("size")) {
                enter_part(inner, {}, value_label(key));
            } else {
                inner.label = spot.place.is("size") ? tr("%1, %2").arg(spot.label, key) : value_label(key);
            }
            walk(inner);
        }
    }

    /// Unset for what is no number, length, throw, condition or choice.
    [[nodiscard]] std::optional<Kind> kind_of(const Spot& spot) const {
        const QString written = source_.written(spot.node);
        const QString text = source_.plain(spot.node);
        const bool measures = spot.place.is("length") || spot.place.is("distance") || spot.path.back() == "allowance";
        if (written == "true" || written == "false") {
            return spot.node->key == "when" ? std::nullopt : std::optional(Kind::Flag);
        }
        if (!written.startsWith('"')) {
            return written == "null" ? std::nullopt : std::optional(measures ? Kind::Length : Kind::Number);
        }
        if (spot.place.words().contains(text)) {
            return Kind::Choice;
        }
        if (spot.node->key == "dice" && (text == "?" || expr::Dice::parse(text.toStdString()))) {
            return Kind::Dice;
        }
        if (!spot.place.takes("number") || (spot.node->key == "to" && io::numbers_in(text).empty())) {
            return std::nullopt;
        }
        const std::vector<io::WrittenNumber> numbers = io::numbers_in(text);
        if (text == "?" || (numbers.size() == 1 && numbers.front().size == text.size())) {
            return measures || (!numbers.empty() && numbers.front().unit) ? Kind::Length : Kind::Number;
        }
        return Kind::Formula;
    }

    RuleValue* add_value(const Spot& spot, Kind kind) {
        RuleValue value{.kind = kind, .part = spot.part, .part_note = spot.part_note, .label = spot.label};
        value.help = spot.place.description();
        value.path = spot.path;
        value.text = source_.plain(spot.node);
        value.quoted = source_.written(spot.node).startsWith('"');
        value.choices = spot.place.words();
        if (spot.list) {
            const QString list = source_.written(spot.list);
            value.before = list.left(spot.node->start - spot.list->start);
            value.after = list.mid(spot.node->end - spot.list->start);
        } else if (const QString old = parent_.plain(parent_.find(spot.path)); old != value.text) {
            value.inherited = old;
        }
        if (value.text == "?" || !spot.node) {
            value.text.clear();
            value.otherwise = unknown_or(source_.find(QStringList("stand_ins") + spot.path));
        }
        if (kind == Kind::Formula) {
            const auto note_use = [&](const std::string& id) {
                if (!spot.in_effect && ruleset_.values.find(id)) {
                    uses_.emplace(rules_.size() - 1, qs(id));
                }
                return QString();
            };
            value.words =
                io::in_words(ruleset_, value.text, {.unit = ruleset_.unit, .gaps = true, .instead = note_use});
        }
        if (spot.in_effect && (kind == Kind::Flag || (kind == Kind::Formula && !value.words.contains(io::gap_mark)))) {
            return nullptr;
        }
        static const QRegularExpression gap(QString(R"(%1\d+%1)").arg(io::gap_mark));
        const QString words = QString(value.words).remove(gap);
        value.found_by = searchable(QStringList{spot.part, spot.label, spot.words, value.text, words}.join(' '));
        return &rules_.back().values.emplace_back(std::move(value));
    }

    [[nodiscard]] QString unknown_or(const Node* stand_in) const {
        if (!stand_in) {
            return tr("not known");
        }
        const QString text = source_.plain(stand_in);
        const bool is_plain = !io::numbers_in(text).empty() && text.size() <= 10;
        return is_plain ? tr("stand-in: %1").arg(text) : tr("a stand-in");
    }

    /// The keys of an entry that hold a plain value, and that it leaves unsaid.
    void add_spares(const Spot& rule) {
        for (const QString& key : rule.place.keys()) {
            if (unlisted_keys.contains(key) || source_.member(rule.node, key)) {
                continue;
            }
            const Spot spot{.place = rule.place.at(key),
                            .path = rule.path + QStringList(key),
                            .label = value_label(key),
                            .words = key};
            const bool counts = spot.place.takes("number") || spot.place.takes("integer");
            std::optional<Kind> kind;
            if (key == "dice") {
                kind = Kind::Dice;
            } else if (counts && (!spot.place.is("expression") || spot.place.is("distance") || key == "cost")) {
                kind = spot.place.is("length") || spot.place.is("distance") ? Kind::Length : Kind::Number;
            } else if (spot.place.takes("boolean") && !spot.place.takes("string")) {
                kind = Kind::Flag;
            }
            if (RuleValue* value = kind ? add_value(spot, *kind) : nullptr) {
                value->spare = key != "dice" || source_.member(rule.node, "stages");
                value->otherwise = value->spare ? tr("not set") : value->otherwise;
            }
        }
    }

    /// The keys that a table's rows have at one level. Where the table is small, so are those that they could have.
    [[nodiscard]] QStringList keys_at(const Table& table, const Spot& spot, const Node* stand_ins,
                                      std::size_t level) const {
        constexpr std::size_t most_cells_offered = 150;
        QStringList keys;
        for (const Node* rows : {spot.node, stand_ins}) {
            for (const std::size_t child : rows ? rows->children : std::vector<std::size_t>()) {
                // A house rule's row for all others would hide every stand-in of that level.
                if (const QString& key = source_.node(child).key; rows == spot.node || key != qs(Table::any_key)) {
                    keys << key;
                }
            }
            if (source_.member(spot.node, qs(Table::any_key)) && level + 1 < table.by.size()) {
                return keys; // A new branch would hide the one for all others.
            }
        }
        std::size_t cells = 1;
        for (const TableAxis& axis : table.by) {
            cells = std::min(cells * std::max<std::size_t>(1, axis.keys.size()), most_cells_offered + 1);
        }
        for (const Entry& key : table.by[level].keys) {
            keys << (cells <= most_cells_offered ? QStringList(qs(key.id)) : QStringList());
        }
        keys.removeDuplicates();
        return keys;
    }

    void add_cell(const Table& table, const Spot& cell, const Node* others, const Node* stand_in) {
        const Kind usual = table.type == BlankType::Length ? Kind::Length : Kind::Number;
        const Kind kind = cell.node ? kind_of(cell).value_or(usual) : usual;
        RuleValue* value = add_value(cell, kind == Kind::Number ? usual : kind);
        value->help.clear();
        if (value->text.isEmpty()) {
            value->otherwise = others && !cell.node ? tr("as all others") : unknown_or(stand_in);
        }
    }

    void add_cells(const Table& table, const Spot& spot, const Node* stand_ins, std::size_t level) {
        const QString any = qs(Table::any_key);
        const TableAxis& axis = table.by[level];
        for (const QString& key : keys_at(table, spot, stand_ins, level)) {
            Spot cell = spot;
            cell.node = source_.member(spot.node, key);
            cell.place = spot.place.at(key);
            cell.path << key;
            const Entry* known = axis.keys.match(key.toStdString());
            QString name = known ? qs(known->name) : qs(axis.name) + ' ' + key;
            name = key == any ? tr("all others") : name;
            name = axis.of_target ? tr("against %1").arg(name) : name;
            const bool heads_part = level == 0 && table.by.size() > 1;
            cell.label = spot.label.isEmpty() ? title_of(name.toStdString()) : tr("%1, %2").arg(spot.label, name);
            const Node* stand_in = source_.member(stand_ins, source_.member(stand_ins, key) ? key : any);
            stand_in = stand_ins && !source_.is_object(*stand_ins) ? stand_ins : stand_in;
            if (level + 1 == table.by.size() || (cell.node && !source_.is_object(*cell.node))) {
                add_cell(table, cell, source_.member(spot.node, any), stand_in);
                continue;
            }
            if (heads_part) {
                cell.part = std::exchange(cell.label, {});
            }
            add_cells(table, cell, stand_in, level + 1);
        }
    }

    const Ruleset& ruleset_;
    JsonOutline source_;
    JsonOutline parent_;
    std::map<std::string, QString> trait_words_;
    std::vector<IndexedRule> rules_;
    std::set<std::pair<std::size_t, QString>> uses_; ///< A rule by its place, and a named value that it uses.
};

} // namespace

std::vector<IndexedRule> index_of_rules(const Ruleset& ruleset, const Ruleset* inherited) {
    return RuleIndexer(ruleset, inherited).index();
}

} // namespace sandtable::gui
