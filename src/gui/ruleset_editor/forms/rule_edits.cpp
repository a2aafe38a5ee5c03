#include "gui/ruleset_editor/forms/rule_edits.hpp"

#include <QJsonArray>
#include <QJsonDocument>

namespace sandtable::gui {
namespace {

/// A file's layers, and then the file itself: what one says is laid over what those after it say.
const QList<QStringList> own_layers{{"costing"}, {"sequence"}, {}};

bool is_same_json(const QString& one, const QString& other) {
    const auto read = [](const QString& json) { return QJsonDocument::fromJson(('[' + json + ']').toUtf8()); };
    return read(one) == read(other) && !read(one).isNull();
}

/// Takes a member out, and with it each object that is left with nothing to say.
QString without_own(QString text, QStringList place, qsizetype layer_depth, const JsonOutline& inherited) {
    text = JsonOutline(text).without_member(place);
    for (place.removeLast(); place.size() > layer_depth; place.removeLast()) {
        const JsonOutline outline(text);
        const bool is_empty = outline.written(outline.find(place)).simplified().remove(' ') == "{}";
        // An empty object declares an entry, unless that is inherited anyway.
        const bool declares = !inherited.find(place.mid(layer_depth)) && !place.contains("rows");
        if (!is_empty || declares || (place.back() == "rows" && !inherited.find(place.mid(layer_depth)))) {
            break;
        }
        text = outline.without_member(place);
    }
    return text;
}

QString with_edit(const QString& text, const RuleEdit& edit, const JsonOutline& inherited) {
    const JsonOutline own(text);
    const QStringList place = own_place(own, edit.path);
    const JsonOutline::Node* given = inherited.find(edit.path);
    const bool is_inherited = given ? is_same_json(inherited.written(given), edit.json) : edit.json == "null";
    if (!edit.json.isEmpty() && !is_inherited) {
        return own.with_value(place, edit.json);
    }
    if (!own.find(place)) {
        return text;
    }
    // The file may say it again beneath the layer.
    return with_edit(without_own(text, place, place.size() - edit.path.size(), inherited), edit, inherited);
}

void add_edits(RuleEdits& all, const JsonOutline& before, const JsonOutline& after, const QStringList& inner,
               const QStringList& path) {
    const JsonOutline::Node* was = before.find(inner);
    const JsonOutline::Node* is = after.find(inner);
    if (!is) {
        all.push_back({path + inner, "null"});
    } else if (was && before.is_object(*was) && after.is_object(*is)) {
        QStringList keys = after.keys(inner) + before.keys(inner);
        keys.removeDuplicates();
        for (const QString& key : std::as_const(keys)) {
            add_edits(all, before, after, inner + QStringList(key), path);
        }
    } else if (!was || !is_same_json(before.written(was), after.written(is))) {
        all.push_back({path + inner, after.formatted(*is)});
    }
}

} // namespace

QStringList own_place(const JsonOutline& text, const QStringList& path) {
    for (qsizetype depth = path.size(); depth > 0; --depth) {
        for (const QStringList& layer : own_layers) {
            // A section alone is no reason to write into a layer, which a house rule may leave out.
            const bool counts = layer.isEmpty() || depth > 1 || !text.find(path.first(1));
            const bool prefers_file = depth < path.size() && !layer.isEmpty() && text.find(path.first(depth));
            if (counts && !prefers_file && text.find(layer + path.first(depth))) {
                return layer + path;
            }
        }
    }
    return path;
}

QString with_edits(QString text, const RuleEdits& edits, const QString& inherited) {
    const JsonOutline parent(inherited);
    for (const RuleEdit& edit : edits) {
        text = with_edit(text, edit, parent);
    }
    return text;
}

RuleEdits edits_between(const QString& before, const QString& after, const QStringList& path) {
    RuleEdits all;
    add_edits(all, JsonOutline(before), JsonOutline(after), {}, path);
    return all;
}

bool is_provenance(const QString& key, const QString& value) {
    return key == "origins" || (value.startsWith('"') && QStringList{"origin", "where", "note"}.contains(key));
}

} // namespace sandtable::gui
