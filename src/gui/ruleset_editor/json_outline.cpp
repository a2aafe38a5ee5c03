#include "gui/ruleset_editor/json_outline.hpp"

#include "sandtable/model/names.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <algorithm>

namespace sandtable::gui {
namespace {

constexpr qsizetype outline_line_length = 56;

QString json_unquoted(const QString& word) {
    if (!word.startsWith('"')) {
        return word;
    }
    if (word.contains('\\')) {
        return QJsonDocument::fromJson(('[' + word + ']').toUtf8()).array().at(0).toString();
    }
    return word.mid(1, word.size() - (word.endsWith('"') ? 2 : 1));
}

QString indented_by(QString text, qsizetype levels) {
    return text.replace('\n', '\n' + QString(2 * levels, ' '));
}

} // namespace

QString json_quoted(const QString& text) {
    return QString::fromUtf8(QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact)).mid(1).chopped(1);
}

QString json_quoted(const QStringList& texts) {
    QStringList items;
    for (const QString& text : texts) {
        items << json_quoted(text);
    }
    return '[' + items.join(", ") + ']';
}

JsonOutline::JsonOutline(QString text) : text_(std::move(text)) {
    scan();
}

std::size_t JsonOutline::add_child() {
    nodes_.push_back({.parent = open_});
    nodes_[open_].children.push_back(nodes_.size() - 1);
    return nodes_.size() - 1;
}

std::size_t JsonOutline::begin_value(qsizetype start) {
    const std::size_t index = member_ != 0 ? std::exchange(member_, 0) : add_child();
    nodes_[index].start = start;
    return index;
}

/// Reads a key or a plain value, and answers where it ends. A string that is not closed ends with its line.
qsizetype JsonOutline::scan_word(qsizetype start) {
    const bool quoted = text_[start] == '"';
    const auto ends_word = [&](QChar c) {
        return quoted ? c == '"' || c == '\n' : c.isSpace() || QStringView(u"{}[],:\"/").contains(c);
    };
    qsizetype end = start + 1;
    while (end < text_.size() && !ends_word(text_[end])) {
        end += quoted && text_[end] == '\\' ? 2 : 1;
    }
    const bool runs_on = end >= text_.size();
    end = runs_on ? text_.size() : end + (quoted && text_[end] == '"' ? 1 : 0);
    std::size_t index = 0;
    if (member_ == 0 && is_object(nodes_[open_])) {
        index = add_child();
        nodes_[index].key = json_unquoted(text_.mid(start, end - start));
        nodes_[index].key_start = start;
    } else {
        index = begin_value(start);
        nodes_[index].end = end;
    }
    last_ = runs_on ? index : 0;
    return end;
}

void JsonOutline::scan() {
    for (qsizetype at = 0; at < text_.size();) {
        const QChar c = text_[at];
        if (const QStringView rest = QStringView(text_).sliced(at); rest.startsWith(u"//") || rest.startsWith(u"/*")) {
            const QString closing = rest[1] == '/' ? "\n" : "*/";
            const qsizetype end = text_.indexOf(closing, at + 2);
            in_comment_ = end < 0;
            at = in_comment_ ? text_.size() : end + closing.size();
            continue;
        }
        if (c == '{' || c == '[') {
            open_ = begin_value(at);
        } else if ((c == '}' || c == ']') && open_ != 0) {
            nodes_[open_].end = at + 1;
            open_ = nodes_[open_].parent;
            member_ = 0;
        } else if (c == ':') {
            const std::vector<std::size_t>& members = nodes_[open_].children;
            member_ = !members.empty() && nodes_[members.back()].start < 0 ? members.back() : 0;
        } else if (c == ',') {
            member_ = 0;
        } else if (!c.isSpace()) {
            at = scan_word(at);
            continue;
        }
        ++at;
    }
}

QStringList JsonOutline::path_of(std::size_t index) const {
    QStringList path;
    for (; nodes_[index].parent != 0; index = nodes_[index].parent) {
        path.prepend(nodes_[index].key);
    }
    return path;
}

JsonOutline::Caret JsonOutline::caret_at(const QString& text, qsizetype position) {
    const JsonOutline head(text.left(position));
    Caret caret{.path = head.path_of(head.open_), .in_comment = head.in_comment_};
    if (head.last_ != 0) {
        const Node& word = head.nodes_[head.last_];
        const qsizetype start = word.start < 0 ? word.key_start : word.start;
        caret.at_key = word.start < 0;
        caret.in_quotes = text[start] == '"';
        caret.typed = head.text_.mid(caret.in_quotes ? start + 1 : start);
    } else {
        caret.at_key = head.member_ == 0 && head.is_object(head.nodes_[head.open_]);
    }
    if (const std::size_t value = head.last_ != 0 ? head.last_ : head.member_; !caret.at_key && head.open_ != 0) {
        caret.path << head.nodes_[value].key;
    }
    return caret;
}

const JsonOutline::Node* JsonOutline::find(const QStringList& path) const {
    const Node* node = nodes_.front().children.empty() ? nullptr : &nodes_[nodes_.front().children.front()];
    for (qsizetype i = 0; node && i < path.size(); ++i) {
        const std::string wanted = normal_id(path[i].toStdString());
        const auto key_of = [&](std::size_t child) { return nodes_[child].key; };
        auto found = std::ranges::find(node->children, path[i], key_of);
        if (found == node->children.end()) {
            found = std::ranges::find(node->children, wanted,
                                      [&](std::size_t child) { return normal_id(key_of(child).toStdString()); });
        }
        node = found == node->children.end() || nodes_[*found].start < 0 ? nullptr : &nodes_[*found];
    }
    return node;
}

QString JsonOutline::written(const Node* node) const {
    return node ? text_.mid(node->start, node->end - node->start) : QString();
}

QString JsonOutline::plain(const Node* node) const {
    return json_unquoted(written(node));
}

QStringList JsonOutline::items(const Node* node) const {
    if (!node || !is_list(*node)) {
        return node ? QStringList(plain(node)) : QStringList();
    }
    QStringList all;
    for (const std::size_t child : node->children) {
        all << plain(&nodes_[child]);
    }
    return all;
}

const JsonOutline::Node* JsonOutline::member(const Node* object, const QString& key) const {
    if (!object || !is_object(*object)) {
        return nullptr;
    }
    const auto found = std::ranges::find(object->children, key, [&](std::size_t child) { return nodes_[child].key; });
    return found == object->children.end() || nodes_[*found].start < 0 ? nullptr : &nodes_[*found];
}

QStringList JsonOutline::keys(const QStringList& path) const {
    QStringList all;
    if (const Node* node = find(path); node && is_object(*node)) {
        for (const std::size_t child : node->children) {
            if (nodes_[child].start >= 0) {
                all << nodes_[child].key;
            }
        }
    }
    return all;
}

QString JsonOutline::formatted(const Node& node, bool (*omit)(const QString& key, const QString& value)) const {
    if (node.children.empty()) {
        return text_.mid(node.start, node.end - node.start);
    }
    QStringList parts;
    for (const std::size_t index : node.children) {
        const Node& child = nodes_[index];
        if (const QString value = formatted(child, omit); !omit || !omit(child.key, value)) {
            parts << (is_object(node) ? json_quoted(child.key) + ": " + value : value);
        }
    }
    const QString line = parts.join(", ");
    const bool fits = line.size() <= outline_line_length && !line.contains('\n');
    return text_[node.start] + (fits ? line : indented_by('\n' + parts.join(",\n"), 1) + '\n') + text_[node.end - 1];
}

QString JsonOutline::with_member(const QStringList& path, const QString& value) const {
    qsizetype depth = path.size();
    while (depth > 0 && !find(path.first(depth))) {
        --depth;
    }
    const Node* owner = find(path.first(depth));
    if (depth == path.size() || !owner || !is_object(*owner) || owner->end < 0) {
        return text_;
    }
    QString member = json_quoted(path.back()) + ": " + value;
    for (qsizetype i = path.size() - 2; i >= depth; --i) {
        member = json_quoted(path[i]) + ": {" + indented_by('\n' + member, 1) + "\n}";
    }
    member = indented_by('\n' + member, depth + 1);
    const qsizetype after = owner->children.empty() ? owner->start + 1 : nodes_[owner->children.back()].end;
    if (after < 0) {
        return text_;
    }
    // The member follows any comment on the last one, and the closing brace gets a line of its own.
    qsizetype end = owner->end - 1;
    while (text_[end - 1].isSpace()) {
        --end;
    }
    QString text = text_;
    text.replace(end, owner->end - 1 - end, member + indented_by("\n", depth));
    return owner->children.empty() ? text : text.insert(after, ',');
}

/// One of this text's values, made to say what one of another's does. As far as the two have one shape, only the
/// numbers and words change, so that the comments between them stay.
QString JsonOutline::reworded(const Node& own, const JsonOutline& other, const Node& wanted, qsizetype depth) const {
    const auto is_counterpart = [&](std::size_t mine, std::size_t theirs) {
        return nodes_[mine].key == other.nodes_[theirs].key && nodes_[mine].end >= 0 && other.nodes_[theirs].end >= 0;
    };
    if (own.children.empty() || is_list(own) != other.is_list(wanted) ||
        !std::ranges::equal(own.children, wanted.children, is_counterpart)) {
        return indented_by(other.written(&wanted), depth);
    }
    QString text;
    qsizetype done = own.start;
    for (std::size_t i = 0; i < own.children.size(); ++i) {
        const Node& child = nodes_[own.children[i]];
        text += text_.mid(done, child.start - done) + reworded(child, other, other.nodes_[wanted.children[i]], depth);
        done = child.end;
    }
    return text + text_.mid(done, own.end - done);
}

QString JsonOutline::with_value(const QStringList& path, const QString& value) const {
    qsizetype depth = path.size();
    while (depth > 0 && !find(path.first(depth))) {
        --depth;
    }
    const Node* there = find(path.first(depth));
    if (!there || there->end < 0) {
        return text_;
    }
    const auto replaced = [&](const QString& with) {
        return QString(text_).replace(there->start, there->end - there->start, with);
    };
    if (depth == path.size()) {
        const JsonOutline wanted(value);
        const Node* whole = wanted.find({});
        return replaced(whole && whole->end == value.size() ? reworded(*there, wanted, *whole, depth)
                                                            : indented_by(value, depth));
    }
    return is_object(*there) ? with_member(path, value) : JsonOutline(replaced("{}")).with_member(path, value);
}

/// The place of the first comma from `start` on that is in no comment. There must be one before any other value.
qsizetype JsonOutline::comma_after(qsizetype start) const {
    static const QRegularExpression token(R"(//[^\n]*|/\*[\s\S]*?\*/|(,))");
    for (const QRegularExpressionMatch& match : token.globalMatch(text_, start)) {
        if (match.lastCapturedIndex() == 1) {
            return match.capturedStart();
        }
    }
    return text_.size();
}

QString JsonOutline::without_member(const QStringList& path) const {
    const Node* gone = path.isEmpty() ? nullptr : find(path);
    if (!gone || gone->end < 0) {
        return text_;
    }
    const std::vector<std::size_t>& fellows = nodes_[gone->parent].children;
    const bool is_last = &nodes_[fellows.back()] == gone;
    QString text = text_;
    if (!is_last) {
        text.remove(comma_after(gone->end), 1);
    }
    // The space before it goes too, unless that would draw what follows into a comment.
    qsizetype start = gone->key_start;
    while (text_[start - 1].isSpace()) {
        --start;
    }
    const bool ends_its_line = QStringView(text).sliced(gone->end).startsWith('\n');
    start = ends_its_line || !text_.mid(start, gone->key_start - start).contains('\n') ? start : gone->key_start;
    text.remove(start, gone->end - start);
    if (is_last && fellows.size() > 1) {
        text.remove(comma_after(nodes_[fellows[fellows.size() - 2]].end), 1);
    }
    return text;
}

} // namespace sandtable::gui
