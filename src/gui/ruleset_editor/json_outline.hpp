#pragma once

#include <QStringList>

#include <vector>

namespace sandtable::gui {

/// Where the keys and values lie in a JSON text, which may be half typed. A path has an empty key for a list's item.
class JsonOutline {
public:
    struct Node {
        QString key;
        qsizetype key_start = -1;
        qsizetype start = -1; ///< Of the value; -1 while there is none.
        qsizetype end = -1;   ///< Just past it; -1 while an object or a list is not closed.
        std::size_t parent = 0;
        std::vector<std::size_t> children;
    };

    /// What is being typed at a place in the text.
    struct Caret {
        QStringList path; ///< Of the value, or of the object in which a key is typed.
        bool at_key = false;
        bool in_quotes = false;
        bool in_comment = false;
        QString typed; ///< From the start of the key or value, without its quotation mark.
    };

    explicit JsonOutline(QString text);
    [[nodiscard]] static Caret caret_at(const QString& text, qsizetype position);

    /// Keys are matched as ids are, in any letter case. Null if there is no such value.
    [[nodiscard]] const Node* find(const QStringList& path) const;
    [[nodiscard]] const Node& node(std::size_t index) const { return nodes_[index]; }
    /// The value as it is written; empty if there is none.
    [[nodiscard]] QString written(const Node* node) const;
    /// The same, with a string out of its quotation marks.
    [[nodiscard]] QString plain(const Node* node) const;
    /// The items of a list, or the one value that stands for a list of one.
    [[nodiscard]] QStringList items(const Node* node) const;
    /// The value of an object's key, spelled exactly so. Null if there is none.
    [[nodiscard]] const Node* member(const Node* object, const QString& key) const;
    [[nodiscard]] bool is_list(const Node& node) const { return node.start >= 0 && text_[node.start] == '['; }
    [[nodiscard]] bool is_object(const Node& node) const { return node.start >= 0 && text_[node.start] == '{'; }
    /// The keys of the object at `path`, in order; none if it is no object.
    [[nodiscard]] QStringList keys(const QStringList& path) const;
    /// The value laid out afresh, without comments or the members for which `omit` answers true.
    [[nodiscard]] QString formatted(const Node& node,
                                    bool (*omit)(const QString& key, const QString& value) = nullptr) const;
    /// The text with a value added at `path`, in as many new objects as that takes. Unchanged if the path is there
    /// already, or leads through anything but closed objects.
    [[nodiscard]] QString with_member(const QStringList& path, const QString& value) const;
    /// The same, but a value that is there is replaced, as is one on the way that is no object.
    [[nodiscard]] QString with_value(const QStringList& path, const QString& value) const;
    /// The text without a member and its comma. Comments around it stay.
    [[nodiscard]] QString without_member(const QStringList& path) const;

private:
    void scan();
    qsizetype scan_word(qsizetype start);
    std::size_t add_child();
    std::size_t begin_value(qsizetype start);
    [[nodiscard]] QString reworded(const Node& own, const JsonOutline& other, const Node& wanted,
                                   qsizetype depth) const;
    [[nodiscard]] qsizetype comma_after(qsizetype start) const;
    [[nodiscard]] QStringList path_of(std::size_t index) const;

    QString text_;
    std::vector<Node> nodes_{1}; ///< The first holds the document's value.

    // Where the scan has got to.
    std::size_t open_ = 0;   ///< The innermost object or list.
    std::size_t member_ = 0; ///< The member whose colon has been read, and whose value has not.
    std::size_t last_ = 0;   ///< The key or plain value in which the text ends, if it does.
    bool in_comment_ = false;
};

/// The text as a JSON string.
[[nodiscard]] QString json_quoted(const QString& text);
/// A list of JSON strings, on one line.
[[nodiscard]] QString json_quoted(const QStringList& texts);

} // namespace sandtable::gui
