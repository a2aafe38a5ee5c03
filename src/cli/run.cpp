#include "sandtable/cli/subcommand.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/translation.hpp"

#include <fmt/format.h>

#include <cstdio>

namespace sandtable::cli {
namespace {

std::vector<Subcommand> commands() {
    return {
        check_command(),    play_command(),      next_command(),   measure_command(), render_command(),
        validate_command(), compare_command(),   import_command(), export_command(),  organise_command(),
        terrain_command(),  deploy_command(),    pack_command(),   sheet_command(),   trays_command(),
        roster_command(),   reference_command(), report_command(), markers_command(), observe_command(),
        serve_command(),    simulate_command(),  merge_command(),
    };
}

void write_line(std::FILE* stream, std::string_view line) {
    std::string text(line);
    std::ranges::replace_if(text, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7F; }, ' ');
    if (!text.ends_with('\n')) {
        text += '\n';
    }
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
}

std::string synopsis(const Subcommand& command) {
    const QString rest = command.repeated.isEmpty() ? "" : " [" + command.repeated + "...]";
    return (QStringList(QStringList(command.name) + command.arguments).join(' ') + rest).toStdString();
}

void print_options(const Subcommand& command) {
    for (const QCommandLineOption& option : command.options) {
        QStringList names = option.names();
        for (QString& name : names) {
            name.prepend(name.size() == 1 ? "-" : "--");
        }
        print(fmt::format("      {:<27} {}", (names.join(", ") + " " + option.valueName()).toStdString(),
                          option.description().toStdString()));
    }
}

void print_help(const std::vector<Subcommand>& shown) {
    print("usage: sandtable-cli COMMAND ARGUMENTS [OPTIONS]\n       sandtable-cli --help | --version\n\n");
    for (const Subcommand& command : shown) {
        print(fmt::format("  {:<31} {}", synopsis(command), command.summary.toStdString()));
        print_options(command);
    }
    print("\nExit status: 0 legal or done; 1 illegal, or refused by the rules; 2 unusable input or call.");
}

/// A command whose file was changed under it starts again from that change, as though it had been run afterwards.
Status run_on_latest(const Subcommand& command, const QCommandLineParser& call) {
    constexpr int most_tries = 20;
    for (int tries = 1;; ++tries) {
        const io::OverwriteGuard guard;
        try {
            return command.run(call);
        } catch (const io::ChangedOnDisk&) {
            if (tries == most_tries || !guard.inputs_can_be_read_again()) {
                throw;
            }
        }
    }
}

Status dispatch(const QStringList& arguments) {
    const std::vector<Subcommand> all = commands();
    if (arguments.isEmpty()) {
        throw UsageError("no command is given");
    }
    const auto command = std::ranges::find(all, arguments.front(), &Subcommand::name);
    const QStringList options = arguments.mid(0, arguments.indexOf("--"));
    if (options.contains("--help") || options.contains("-h") || arguments.front() == "help") {
        print_help(command == all.end() ? all : std::vector{*command});
        return Status::Done;
    }
    if (options.contains("--version")) {
        print("sandtable-cli " SANDTABLE_VERSION);
        return Status::Done;
    }
    if (command == all.end()) {
        Ids names(all.size());
        std::ranges::transform(all, names.begin(), [](const Subcommand& each) { return each.name.toStdString(); });
        throw UsageError(unknown_name("command", arguments.front().toStdString(), names));
    }
    QCommandLineParser call;
    call.addOptions(command->options);
    if (!call.parse(arguments)) {
        throw UsageError(call.errorText().toStdString());
    }
    const qsizetype spare = call.positionalArguments().size() - command->arguments.size();
    if (spare < 0 || (spare > 0 && command->repeated.isEmpty())) {
        throw UsageError("expected " + synopsis(*command));
    }
    return run_on_latest(*command, call);
}

} // namespace

void print(std::string_view line) {
    write_line(stdout, line);
}

void print_error(std::string_view line) {
    write_line(stderr, line);
}

QCommandLineOption output_option(const QString& description) {
    return {{"o", "output"}, description, "FILE"};
}

QCommandLineOption json_option() {
    return QCommandLineOption("json", "Print JSON, for programs.");
}

QString output_path(const QCommandLineParser& call) {
    if (call.value("output").isEmpty()) {
        throw UsageError("name the file to write with -o FILE");
    }
    return call.value("output");
}

Status run(const QStringList& arguments) {
    io::use_qt_translations();
    try {
        const Status status = dispatch(arguments);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) {
            return status;
        }
        print_error("sandtable-cli: the result could not be written to standard output");
    } catch (const UsageError& error) {
        print_error(fmt::format("sandtable-cli: {} (see sandtable-cli --help)", error.what()));
    } catch (const io::FileError& error) {
        for (const io::Problem& problem : error.problems()) {
            print_error(problem.text());
        }
    } catch (const std::bad_alloc&) {
        print_error("sandtable-cli: there is not enough memory for this input");
    }
    return Status::Unusable;
}

} // namespace sandtable::cli
