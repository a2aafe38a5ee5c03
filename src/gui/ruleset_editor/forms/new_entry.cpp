#include "gui/ruleset_editor/forms/new_entry.hpp"

#include "gui/ruleset_editor/forms/rule_search.hpp"
#include "gui/widgets/text.hpp"

#include <QRegularExpression>

namespace sandtable::gui {
namespace {

class EntryCopier {
    using Node = JsonOutline::Node;

public:
    EntryCopier(const Ruleset& ruleset, const NewEntry& entry)
        : ruleset_(ruleset), entry_(entry), source_(qs(ruleset.source)), id_(entry.path().back()),
          is_race_(entry.kind == NewEntry::Kind::Race), query_(qs(spelling(is_race_ ? Query::Race : Query::Type))),
          asks_(QString(R"((?<![\w.])((?:\w+\.)*%1)\s*\(\s*'%2'\s*\))")
                    .arg(query_, QRegularExpression::escape(entry.like))) {}

    RuleEdits edits() {
        add_entry();
        if (!entry_.like.isEmpty()) {
            for (const QString& section : source_.keys({})) {
                if (!QStringList{"examples", "goes_with", "house_values", "stand_ins"}.contains(section)) {
                    join_lists(*source_.find({section}), {section});
                }
            }
            for (const QString& table : source_.keys({"tables"})) {
                join_table({"tables", table});
            }
        }
        if (is_race_ && std::ranges::count(ruleset_.types, Identity::Race, &TroopType::identity) == 0) {
            give_troops_races();
        }
        return std::move(edits_);
    }

private:
    void add_entry() {
        const Node* model = entry_.like.isEmpty() ? nullptr : source_.find({entry_.path().front(), entry_.like});
        QString json = "{}";
        const auto set = [&](const QStringList& path, const QString& value) {
            json = JsonOutline(json).with_value(path, value);
        };
        set({"name"}, json_quoted(entry_.name));
        for (const QString& key : model ? source_.keys({entry_.path().front(), entry_.like}) : QStringList()) {
            const QString value = source_.formatted(*source_.member(model, key), is_provenance);
            if (!is_provenance(key, value) && key != "name" && key != "order") {
                set({key}, value);
            }
        }
        if (is_race_) {
            set({"follows"}, json_quoted(source_.items(source_.member(model, "follows")) << id_));
        }
        if (entry_.base) {
            set({"base", "width"}, qs(format_number(entry_.base->width, 4)));
            set({"base", "depth"}, qs(format_number(entry_.base->depth, 4)));
        }
        if (entry_.usual_count) {
            set({"usual_count"}, QString::number(*entry_.usual_count));
        }
        const JsonOutline whole(json);
        edits_.push_back({entry_.path(), whole.formatted(*whole.find({}))});
    }

    /// The first race of a game would otherwise be no unit's.
    void give_troops_races() {
        for (const TroopType& type : ruleset_.types) {
            if (type.identity == Identity::None) {
                edits_.push_back({{"types", qs(type.id), "identity"}, json_quoted(qs(spelling(Identity::Race)))});
            }
        }
    }

    [[nodiscard]] bool is_model(const QString& id) const {
        return normal_id(id.toStdString()) == normal_id(entry_.like.toStdString());
    }

    [[nodiscard]] bool is_axis(const QString& by) const { return by.section('.', -1) == query_; }

    [[nodiscard]] bool lists_its_kind(const QStringList& path) const {
        if (path.size() == 4 && path[0] == "tables" && path[2] == "keys") {
            return is_axis(path[3]);
        }
        return is_race_ ? path.back() == "follows"
                        : QStringList{"for", "types", "needs", "touching"}.contains(path.back());
    }

    [[nodiscard]] QString shared(QString json) const {
        return entry_.shares_rules ? json.replace(asks_, QString(R"((\1('%1') || \1('%2')))").arg(entry_.like, id_))
                                   : json;
    }

    void join_lists(const Node& node, const QStringList& path) {
        if (source_.is_object(node)) {
            for (const std::size_t child : node.children) {
                join_lists(source_.node(child), path + QStringList(source_.node(child).key));
            }
        } else if (lists_its_kind(path)) {
            if (QStringList ids = source_.items(&node);
                std::ranges::any_of(ids, [&](const QString& id) { return is_model(id); })) {
                edits_.push_back({path, json_quoted(ids << id_)});
            }
        } else if (const QString json = source_.formatted(node); shared(json) != json && path.back() != "note") {
            edits_.push_back({path, shared(json)});
        }
    }

    void join_table(const QStringList& table) {
        const QStringList axes = source_.items(source_.find(table + QStringList("by")));
        for (const char* key : {"rows", "stand_ins"}) {
            if (const Node* rows = source_.find(table + QStringList(key))) {
                copy_rows(*rows, axes, table + QStringList(key));
            }
        }
    }

    /// A row with all that is under it, where the new entry has a row beside each of the other's.
    [[nodiscard]] QString copy_of_row(const Node& row, const QStringList& axes) const {
        if (!source_.is_object(row) || axes.isEmpty()) {
            return shared(source_.written(&row));
        }
        QStringList members;
        for (const std::size_t child : row.children) {
            const Node& inner = source_.node(child);
            const QString value = ": " + copy_of_row(inner, axes.mid(1));
            members << json_quoted(inner.key) + value;
            if (is_axis(axes.front()) && is_model(inner.key)) {
                members << json_quoted(id_) + value;
            }
        }
        return '{' + members.join(", ") + '}';
    }

    void copy_rows(const Node& rows, const QStringList& axes, const QStringList& path) {
        if (!source_.is_object(rows) || axes.isEmpty()) {
            return;
        }
        for (const std::size_t child : rows.children) {
            const Node& row = source_.node(child);
            copy_rows(row, axes.mid(1), path + QStringList(row.key));
            if (is_axis(axes.front()) && is_model(row.key)) {
                const JsonOutline copy(copy_of_row(row, axes.mid(1)));
                edits_.push_back({path + QStringList(id_), copy.formatted(*copy.find({}))});
            }
        }
    }

    const Ruleset& ruleset_;
    const NewEntry& entry_;
    JsonOutline source_;
    QString id_;
    bool is_race_;
    QString query_;           ///< The name by which expressions and tables ask for one.
    QRegularExpression asks_; ///< Finds where an expression asks for the other.
    RuleEdits edits_;
};

} // namespace

QStringList NewEntry::path() const {
    return {kind == Kind::Race ? "races" : "types", searchable(name).trimmed().replace(' ', '-')};
}

RuleEdits edits_for(const Ruleset& ruleset, const NewEntry& entry) {
    return EntryCopier(ruleset, entry).edits();
}

} // namespace sandtable::gui
