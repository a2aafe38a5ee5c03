// Lines that multiply: several like units, or a price for each.
#include "io/roster/builders/selection.hpp"
#include "text_lines.hpp"

#include <QRegularExpression>

namespace sandtable::io::roster {
namespace {

/// Takes the pattern's `copies` as the line's, and removes its `cut`. Any `counted` must start with a count.
bool cut_copies(TextLine& line, const QRegularExpression& pattern) {
    constexpr int most_copies = 20;
    const auto match = pattern.match(line.head);
    const int copies = number_named(match.captured("copies"));
    const QString counted = match.captured("counted");
    if (copies < 1 || copies > most_copies || (!counted.isEmpty() && counted_name(counted).first == 0)) {
        return false;
    }
    line.copies = copies;
    line.head.remove(match.capturedStart("cut"), match.capturedLength("cut"));
    return true;
}

} // namespace

void take_rate(TextLine& line) {
    constexpr double least_bare_rate = 40;
    constexpr int most_likely_copies = 4;
    static const QRegularExpression before_cost =
        cost_pattern(R"(^(?<cut>(?<copies>\d{1,2}) ?[x×] ?)NUMBER(?: ?POINTS)?(?: [-–—] ?|[-–—] ))");
    static const QRegularExpression after_cost =
        cost_pattern(R"((?:[-–—] ?(?=\d\d)NUMBER|\d ?POINTS[\])]?|[\[(]NUMBER[\])])(?<cut> ?[x×] ?(?<copies>[2-4]))$)");
    static const QRegularExpression priced = cost_pattern(
        R"((?:,? [-–—] |[,:]? |(?=@))(?<open>[\[(])?(?<at>@ ?|EACH )?(?:(?<times>\d{1,3}) ?[x×] ?)?(?<rate>NUMBER))"
        R"((?<word> ?POINTS)?(?: ?(?<each>EACH|(?<model>PER_MODEL)))?[\])]?)"
        R"((?: ?[=,(–—-] ?(?<sum>NUMBER)(?: ?POINTS)?\)?)?$)");
    if (cut_copies(line, before_cost) || cut_copies(line, after_cost)) {
        line.cost_of = CostOf::Copy;
        return;
    }
    const auto match = priced.match(line.head);
    const int times = match.captured("times").toInt();
    const bool at = match.captured("at").startsWith('@');
    if (times == 0 && !match.hasCaptured("at") && !match.hasCaptured("each")) {
        return;
    }
    const std::optional<double> rate = cost_in(match.captured("rate"));
    const int count = counted_name(line.head).first;
    // "2 x 10" and "10 each" may be counts.
    const bool is_price = at || match.hasCaptured("word") || match.hasCaptured("model") || rate >= least_bare_rate ||
                          (count > most_likely_copies && (times == 0 || times == count));
    if (!rate || !is_price) {
        return;
    }
    line.rate = rate;
    line.head.truncate(match.capturedStart());
    line.cost_of = match.hasCaptured("model") ? CostOf::Model : CostOf::Each;
    if (count == 0 && times > most_likely_copies) {
        line.head += QString(" x%1").arg(times);
    } else if (times > 0 && times != count && times <= most_likely_copies) {
        line.copies = times;
        line.cost_of = CostOf::Copy;
    } else if (times > 0 && times != count) {
        line.rate = *rate * times;
        line.cost_of = CostOf::Line;
    }
    if (match.hasCaptured("sum")) {
        line.head += " [" + match.captured("sum") + " pts]";
    }
}

void take_copies(TextLine& line) {
    const auto form = [](const char* pattern) { return cost_pattern(QString(R"(^(?:\d{1,2}[.)] )?+)") + pattern); };
    static const std::array forms{
        // "2 x 10 Guard"
        form(R"((?<cut>(?<copies>\d{1,2}) ?[x×] ?)(?<counted>\d.*))"),
        // "2 units of 10 Guard"
        form(R"((?<cut>(?<copies>\d{1,2}|SPELT)(?: ?[x×])? UNITS (?:OF (?:EACH )?|(?=\d)))\S)"),
        // "2x Guard (10)"
        form(R"((?<cut>(?<copies>[1-4]) ?[x×] )(?:[^\d,(]+ (?:\((?:[5-9]|[1-4]\d)(?: EACH)?\)|[x×] ?\d{1,2}\b)|)"
             R"(\D+\d{1,3} MODELS))"),
        // "Guard 2x10". With more than three it may well be ranks and files.
        form(
            R"(\D+[ (](?<cut>(?=[1-3] ?[x×]|\d UNITS)(?<copies>\d) ?(?:[x×]|UNITS OF) ?)\d{1,2}(?: MODELS)?(?:[),]|$))"),
        // "10 Guard x2" and "10 Guard (2 units)"
        form(R"(\d{1,3}[x×]? [^\d,:(]+?(?:\([^\d()]*\))?(?<cut>(?:,| [-–—])? \(?(?:[x×] ?|(?=\d ?(?:[x×]|UNITS))))"
             R"((?<copies>\d)(?: ?(?:[x×]|UNITS))?\)?)(?=[,:]| [(–—-]|$))")};
    for (const QRegularExpression& pattern : forms) {
        if (cut_copies(line, pattern)) {
            return;
        }
    }
}

} // namespace sandtable::io::roster
