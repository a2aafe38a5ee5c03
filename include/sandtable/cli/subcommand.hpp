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
struct Subcommand {
    QString name;
    QStringList arguments;
    QString summary;
    QList<QCommandLineOption> options;
    Status (*run)(const QCommandLineParser& call);
    QString repeated; ///< An argument that may follow the others any number of times.
};

[[nodiscard]] Subcommand check_command();
[[nodiscard]] Subcommand play_command();
[[nodiscard]] Subcommand next_command();
[[nodiscard]] Subcommand measure_command();
[[nodiscard]] Subcommand render_command();
[[nodiscard]] Subcommand validate_command();
[[nodiscard]] Subcommand compare_command();
[[nodiscard]] Subcommand import_command();
[[nodiscard]] Subcommand export_command();
[[nodiscard]] Subcommand organise_command();
[[nodiscard]] Subcommand deploy_command();
[[nodiscard]] Subcommand terrain_command();
[[nodiscard]] Subcommand pack_command();
[[nodiscard]] Subcommand sheet_command();
[[nodiscard]] Subcommand trays_command();
[[nodiscard]] Subcommand roster_command();
[[nodiscard]] Subcommand reference_command();
[[nodiscard]] Subcommand report_command();
[[nodiscard]] Subcommand markers_command();
[[nodiscard]] Subcommand observe_command();
[[nodiscard]] Subcommand simulate_command();
[[nodiscard]] Subcommand merge_command();
[[nodiscard]] Subcommand serve_command();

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
/// A line for each test, move or order that the battle waits for, or one for its result.
void print_owed(const Game& game, const Report& report);
/// The report for people.
void print_report(const Game& game, const Report& report);

} // namespace sandtable::cli
