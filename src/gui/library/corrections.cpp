#include "gui/library/corrections.hpp"

#include "gui/widgets/text.hpp"

#include <QFileInfo>
#include <QSettings>

namespace sandtable::gui {
namespace {

QString words_key(io::Column column) {
    return '/' + qs(spelling(column));
}

} // namespace

Corrections::Corrections(const Ruleset& ruleset, const QString& path)
    : group_("corrections/" + qs(normal_id(ruleset.id))), file_(QFileInfo(path).canonicalFilePath()),
      columns_(io::column_names(ruleset)) {
    const QSettings settings;
    cells_ = settings.value(group_ + "/cells").toMap();
    // The rules may have lost what an answer names.
    const auto each_answer = [&](const QString& key, const std::function<void(std::string, const std::string&)>& take) {
        const QVariantMap answers = settings.value(group_ + key).toMap();
        for (auto answer = answers.begin(); answer != answers.end(); ++answer) {
            take(answer.key().toStdString(), answer->toString().toStdString());
        }
    };
    each_answer("/headings", [&](const std::string& heading, const std::string& word) {
        if (const auto column = std::ranges::find(columns_, word, &io::ColumnName::word); column != columns_.end()) {
            choices_.columns[heading] = column->meaning;
        }
    });
    each_answer("/types", [&](const std::string& word, const std::string& type) {
        if (type == io::character_type || ruleset.types.find(type)) {
            choices_.types[word] = type;
        }
    });
    each_answer("/race-of-file", [&](const std::string& file, const std::string& race) {
        if (qs(file) == file_ && ruleset.races.find(race)) {
            choices_.meanings[io::Column::Race][""] = race;
        }
    });
    for (const io::Column column : io::columns_of_ids) {
        const auto known = io::possible_meanings(ruleset, column);
        each_answer(words_key(column), [&](const std::string& word, const std::string& id) {
            if (std::ranges::count(known, id, &decltype(known)::value_type::first) > 0) {
                choices_.meanings[column][word] = id;
            }
        });
    }
}

QString Corrections::key_of(const io::ArmyRow& read, const io::ColumnName& column) {
    return QStringList{read.cell(io::Column::Name).toCaseFolded(), qs(column.word), read.cell(column.meaning)}.join(
        '\t');
}

int Corrections::apply(io::ArmyRows& rows) const {
    int applied = 0;
    for (io::ArmyRow& row : rows) {
        const io::ArmyRow read = row;
        for (const io::ColumnName& column : columns_) {
            if (const auto found = cells_.isEmpty() ? cells_.end() : cells_.find(key_of(read, column));
                found != cells_.end()) {
                row.cells[column.meaning] = found->toString();
                row.doubts.erase(column.meaning);
                ++applied;
            }
        }
        std::erase_if(row.cells, [](const auto& cell) { return cell.second.isEmpty(); });
    }
    return applied;
}

void Corrections::learn(const io::ArmyRows& read, const io::ArmyRows& edited) {
    std::map<std::string, const io::ArmyRow*> originals;
    for (const io::ArmyRow& row : read) {
        originals.emplace(row.piece, &row);
    }
    for (const io::ArmyRow& row : edited) {
        const auto original = originals.find(row.piece);
        if (original == originals.end() || original->second->cell(io::Column::Name).isEmpty()) {
            continue;
        }
        const io::ArmyRow& was = *original->second;
        for (const io::ColumnName& column : columns_) {
            const bool confirmed = was.doubts.contains(column.meaning) && !row.doubts.contains(column.meaning);
            if (confirmed || row.cell(column.meaning) != was.cell(column.meaning)) {
                cells_[key_of(was, column)] = row.cell(column.meaning);
            } else if (!cells_.isEmpty()) {
                cells_.remove(key_of(was, column));
            }
        }
    }
}

/// An answer for a column's number, or for an empty word, says nothing about another list.
void Corrections::save() const {
    QSettings settings;
    const auto keep = [&](const QString& key, const auto& answers, const auto& text_of) {
        QVariantMap kept;
        for (const auto& [word, answer] : answers) {
            if (std::ranges::any_of(qs(word), [](QChar c) { return c.isLetter(); })) {
                kept[qs(word)] = qs(text_of(answer));
            }
        }
        settings.setValue(group_ + key, kept);
    };
    keep("/headings", choices_.columns, [&](const io::ColumnMeaning& meaning) {
        return std::ranges::find(columns_, meaning, &io::ColumnName::meaning)->word;
    });
    keep("/types", choices_.types, std::identity());
    for (const auto& [column, answers] : choices_.meanings) {
        keep(words_key(column), answers, std::identity());
        if (column == io::Column::Race && answers.contains("") && !file_.isEmpty()) {
            QVariantMap races = settings.value(group_ + "/race-of-file").toMap();
            races[file_] = qs(answers.at(""));
            settings.setValue(group_ + "/race-of-file", races);
        }
    }
    settings.setValue(group_ + "/cells", cells_);
}

void Corrections::forget() {
    QSettings().remove(group_);
    cells_.clear();
    choices_.columns.clear();
    choices_.types.clear();
    choices_.meanings.clear();
}

} // namespace sandtable::gui
