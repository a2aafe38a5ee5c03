#include "sandtable/io/plain_words.hpp"

#include "expr/tree.hpp"
#include "io/ruleset/plain/name_words.hpp"

#include <QCoreApplication>
#include <QRegularExpression>

namespace sandtable::io {
namespace {

using expr::Node;
using expr::Op;

/// What a number's place is written as while the expression is parsed.
constexpr std::string_view gap_prefix = "__gap";

/// How tightly a phrase holds together, which decides whether it needs brackets inside another.
enum class Hold { Cases, Clause, Either, Both, Comparison, Sum, Product, Word };

struct Phrase {
    QString text;
    Hold hold = Hold::Word;

    [[nodiscard]] QString within(Hold least) const { return hold < least ? '(' + text + ')' : text; }
};

class Phraser {
    Q_DECLARE_TR_FUNCTIONS(Phraser)

public:
    Phraser(const Ruleset& ruleset, const WordStyle& style) : ruleset_(ruleset), style_(style) {}

    /// Throws expr::Error.
    QString words(const QString& text) {
        const Node root = expr::parse(text.toStdString(), [this](const expr::Reference& name) {
            names_.push_back(name);
            return names_.size() - 1;
        });
        return outcome(root, style_.signs).text;
    }

private:
    [[nodiscard]] bool is_gap(const Node& node) const {
        return node.op == Op::Name && names_[node.symbol].name.starts_with(gap_prefix);
    }

    [[nodiscard]] bool is_plain_number(const Node& node) const { return node.op == Op::Constant || is_gap(node); }

    /// The whole expression, or one of its cases.
    [[nodiscard]] Phrase outcome(const Node& node, bool signs) const {
        if (node.op != Op::Choose) {
            const bool plus = signs && node.op == Op::Constant && node.constant.number > 0;
            return plus ? Phrase{'+' + phrase(node).text} : phrase(node);
        }
        QStringList cases;
        const Node* rest = &node;
        for (; rest->op == Op::Choose; rest = &rest->operands[2]) {
            cases << tr("%1 if %2")
                         .arg(outcome(rest->operands[1], signs).within(Hold::Either),
                              phrase(rest->operands[0]).within(Hold::Either));
        }
        const QString last = outcome(*rest, signs).within(Hold::Either);
        return {cases.size() == 1 ? tr("%1, otherwise %2").arg(cases.front(), last)
                                  : tr("%1; otherwise %2").arg(cases.join("; "), last),
                Hold::Cases};
    }

    [[nodiscard]] Phrase name(const Node& node) const {
        const expr::Reference& reference = names_[node.symbol];
        if (is_gap(node)) {
            return {gap_mark + QString::fromStdString(reference.name.substr(gap_prefix.size())) + gap_mark};
        }
        const NameWords words = words_for(ruleset_, reference);
        if (words.takes_piece) {
            return {words.text.arg(tr("other"))};
        }
        const QString other = style_.instead && !words.own_id.empty() ? style_.instead(words.own_id) : QString();
        return {other.isEmpty() ? words.text : other};
    }

    [[nodiscard]] Phrase of_piece(const Node& node, bool denied) const {
        const QString who = words_for(ruleset_, names_[node.symbol]).text;
        const Node& asked = node.operands[0];
        const auto answer = [&](const Node& part) { return (denied ? denial(part) : phrase(part)).text; };
        if (names_[node.symbol].name == spelling(Relation::Self)) {
            return {tr("itself %1").arg(answer(asked))};
        }
        if (asked.op == Op::Piece && names_[asked.symbol].name == spelling(Relation::Self)) {
            return {tr("%1 of the %2").arg(answer(asked.operands[0]), who)};
        }
        const NameWords words = asked.op == Op::Name ? words_for(ruleset_, names_[asked.symbol]) : NameWords();
        if (words.takes_piece) {
            return {denied ? tr("no %1").arg(words.text.arg(who)) : words.text.arg(who)};
        }
        return {(words.is_condition || denied ? tr("%1 %2") : tr("%1's %2")).arg(who, answer(asked))};
    }

    [[nodiscard]] Phrase denial(const Node& node) const {
        if (node.op == Op::Piece) {
            return of_piece(node, true);
        }
        return node.op == Op::Any ? Phrase{tr("no %1").arg(members(node, true))}
                                  : Phrase{tr("not %1").arg(phrase(node).within(Hold::Word))};
    }

    /// "friends within 10 cm (not routing)"
    [[nodiscard]] QString members(const Node& node, bool with_condition) const {
        QString text = words_for(ruleset_, names_[node.symbol]).text;
        if (node.operands.size() > 1) {
            const Node& range = node.operands[1];
            text = range.op == Op::Constant && range.constant.number == 0
                       ? tr("%1 touching it").arg(text)
                       : tr("%1 within %2").arg(text, phrase(range).within(Hold::Product));
        }
        const bool has_condition = with_condition && node.operands[0].op != Op::Constant;
        return has_condition ? tr("%1 (%2)").arg(text, phrase(node.operands[0]).text) : text;
    }

    [[nodiscard]] Phrase of_group(const Node& node) const {
        if (node.op == Op::Count || node.op == Op::Any) {
            return {(node.op == Op::Count ? tr("the number of %1") : tr("any %1")).arg(members(node, true))};
        }
        const std::map<Op, QString> patterns{{Op::All, tr("%1 for all %2")},
                                             {Op::Sum, tr("the sum of %1 among %2")},
                                             {Op::Most, tr("the highest %1 among %2")},
                                             {Op::Least, tr("the lowest %1 among %2")}};
        return {patterns.at(node.op).arg(phrase(node.operands[0]).within(Hold::Word), members(node, false))};
    }

    [[nodiscard]] Phrase bound(const Node& node) const {
        const std::vector<Node>& parts = node.operands;
        if (parts.size() == 2 && is_plain_number(parts[0]) != is_plain_number(parts[1])) {
            const std::size_t limit = is_plain_number(parts[0]) ? 0 : 1;
            return {(node.op == Op::Min ? tr("%1, at most %2") : tr("%1, at least %2"))
                        .arg(phrase(parts[1 - limit]).within(Hold::Either), phrase(parts[limit]).text),
                    Hold::Clause};
        }
        QStringList all;
        for (const Node& part : parts) {
            all << phrase(part).within(Hold::Sum);
        }
        return {(node.op == Op::Min ? tr("the lesser of %1") : tr("the greater of %1")).arg(all.join(tr(" and "))),
                Hold::Clause};
    }

    [[nodiscard]] Phrase of_one(const Node& node) const {
        const std::map<Op, QString> patterns{
            {Op::Known, tr("%1 is known")},        {Op::Abs, tr("%1, without its sign")},
            {Op::Ceil, tr("%1, rounded up")},      {Op::Floor, tr("%1, rounded down")},
            {Op::Round, tr("%1, to the nearest")}, {Op::Sqrt, tr("the square root of %1")}};
        const Phrase inner = phrase(node.operands[0]);
        if (node.op == Op::Negate) {
            return {
                (is_plain_number(node.operands[0]) ? "-" + inner.text : tr("minus %1").arg(inner.within(Hold::Word)))};
        }
        return {patterns.at(node.op).arg(inner.within(node.op == Op::Sqrt ? Hold::Word : Hold::Sum)),
                node.op == Op::Known ? Hold::Comparison : Hold::Clause};
    }

    [[nodiscard]] Phrase of_two(const Node& node) const {
        const std::map<Op, Phrase> patterns{{Op::Or, {tr("%1 or %2"), Hold::Either}},
                                            {Op::And, {tr("%1 and %2"), Hold::Both}},
                                            {Op::Equal, {tr("%1 is %2"), Hold::Comparison}},
                                            {Op::Unequal, {tr("%1 is not %2"), Hold::Comparison}},
                                            {Op::Less, {tr("%1 is under %2"), Hold::Comparison}},
                                            {Op::LessOrEqual, {tr("%1 is at most %2"), Hold::Comparison}},
                                            {Op::Greater, {tr("%1 is over %2"), Hold::Comparison}},
                                            {Op::GreaterOrEqual, {tr("%1 is at least %2"), Hold::Comparison}},
                                            {Op::Add, {"%1 + %2", Hold::Sum}},
                                            {Op::Subtract, {"%1 − %2", Hold::Sum}},
                                            {Op::Multiply, {"%1 × %2", Hold::Product}},
                                            {Op::Divide, {"%1 ÷ %2", Hold::Product}},
                                            {Op::Mod, {tr("the remainder of %1 ÷ %2"), Hold::Clause}}};
        const Phrase& pattern = patterns.at(node.op);
        const auto operand = [&](const Node& part, bool is_second) {
            const Phrase inner = phrase(part);
            if (node.op == Op::Or || node.op == Op::And) {
                // A reader cannot be asked to know that "and" binds before "or".
                return inner.within(part.op == node.op ? pattern.hold : Hold::Comparison);
            }
            if (pattern.hold >= Hold::Sum && inner.hold >= Hold::Either && inner.hold <= Hold::Comparison) {
                return tr("(1 if %1)").arg(inner.text);
            }
            const Hold least = node.op == Op::Mod ? Hold::Product : std::max(pattern.hold, Hold::Sum);
            const bool order_matters = is_second && has_order(node.op);
            return inner.within(order_matters ? static_cast<Hold>(static_cast<int>(least) + 1) : least);
        };
        return {pattern.text.arg(operand(node.operands[0], false), operand(node.operands[1], true)), pattern.hold};
    }

    static bool has_order(Op op) { return op == Op::Subtract || op == Op::Divide || op == Op::Mod; }

    [[nodiscard]] Phrase phrase(const Node& node) const {
        switch (node.op) {
        case Op::Constant:
            return {QString::fromStdString(node.constant.slack > 0
                                               ? format_exact_length(node.constant.number, style_.unit)
                                               : format_number(node.constant.number, 4))};
        case Op::Name:
            return name(node);
        case Op::Piece:
            return of_piece(node, false);
        case Op::Choose:
            return outcome(node, false);
        case Op::Not:
            return denial(node.operands[0]);
        case Op::Min:
        case Op::Max:
            return bound(node);
        default:
            break;
        }
        if (node.op >= Op::Count) {
            return of_group(node);
        }
        return node.operands.size() == 1 ? of_one(node) : of_two(node);
    }

    const Ruleset& ruleset_;
    const WordStyle& style_;
    std::vector<expr::Reference> names_; ///< By symbol.
};

} // namespace

std::vector<WrittenNumber> numbers_in(const QString& expression) {
    // Ids in quotes, the face of `showing` and names are passed over. The groups are the digits, any fraction, and
    // the word that may be a unit.
    static const QRegularExpression token(
        R"re('[^']*'|showing\s*\(\s*\d+|[A-Za-z_]\w*|(\d*\.?\d+)((?: +\d+)?/\d+(?= *[A-Za-z"]))? *([A-Za-z]+|")?)re");
    static const QRegularExpression asks_for_any(R"((?:>|[=!]=)\s*$)");
    std::vector<WrittenNumber> all;
    for (const QRegularExpressionMatch& match : token.globalMatch(expression)) {
        if (match.lastCapturedIndex() == 0) {
            continue;
        }
        const qsizetype start = match.capturedStart();
        const auto unit =
            match.capturedLength(3) > 0 ? parse_length_unit(match.captured(3).toStdString()) : std::nullopt;
        if (match.captured(1) != "0" || !expression.left(start).contains(asks_for_any)) {
            all.push_back({start, match.capturedEnd(unit ? 3 : 1) - start, unit});
        }
    }
    return all;
}

QString in_words(const Ruleset& ruleset, const QString& expression, const WordStyle& style) {
    QString text = expression;
    const std::vector<WrittenNumber> numbers = style.gaps ? numbers_in(expression) : std::vector<WrittenNumber>();
    for (std::size_t i = numbers.size(); i-- > 0;) {
        text.replace(numbers[i].start, numbers[i].size, QString::fromLatin1(gap_prefix) + QString::number(i));
    }
    try {
        return Phraser(ruleset, style).words(text);
    } catch (const expr::Error&) {
        return expression;
    }
}

} // namespace sandtable::io
