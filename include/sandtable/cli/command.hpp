#pragma once

#include "sandtable/io/ruleset_review.hpp"
#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

#include <QCommandLineParser>

#include <stdexcept>

namespace sandtable::cli {

enum class Status { Done = 0, Illegal = 1, Unusable = 2 };

/// The call itself is wrong.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A subcommand. `run` may throw UsageError or io::FileError, either of which ends with Status::Unusable.
struct Command {
    QString name;
    QStringList arguments;
    QString summary;
    QList<QCommandLineOption> options;
    Status (*run)(const QCommandLineParser& call);
    QString repeated; ///< An argument that may follow the others any number of times.
};

[[nodiscard]] Command check_command();
[[nodiscard]] Command play_command();
[[nodiscard]] Command measure_command();
[[nodiscard]] Command render_command();
[[nodiscard]] Command validate_command();
[[nodiscard]] Command compare_command();
[[nodiscard]] Command import_command();
[[nodiscard]] Command export_command();
[[nodiscard]] Command organise_command();
[[nodiscard]] Command deploy_command();
[[nodiscard]] Command sheet_command();
[[nodiscard]] Command trays_command();
[[nodiscard]] Command roster_command();
[[nodiscard]] Command reference_command();
[[nodiscard]] Command report_command();
[[nodiscard]] Command markers_command();
[[nodiscard]] Command observe_command();
[[nodiscard]] Command serve_command();

/// Runs the program on its arguments, without the program's name. Every command runs under an io::OverwriteGuard.
[[nodiscard]] Status run(const QStringList& arguments);

[[nodiscard]] QCommandLineOption output_option(const QString& description);
[[nodiscard]] QCommandLineOption json_option();
/// The value of the output option, which must be given.
[[nodiscard]] QString output_path(const QCommandLineParser& call);

/// A line for people, on standard output or standard error, with control characters made harmless.
void print(std::string_view line);
void print_error(std::string_view line);
/// Each example that failed, after `heading`, with its failures under it.
void print_examples(std::string_view heading, const std::vector<io::ExampleResult>& examples);
/// A line for each test or order that the battle waits for.
void print_owed(const Game& game, const Report& report);
/// The report for people.
void print_report(const Game& game, const Report& report);

} // namespace sandtable::cli
