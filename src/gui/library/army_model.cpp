#include "gui/library/army_model.hpp"

#include "gui/library/portraits.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/rules/prices.hpp"

#include <QGuiApplication>
#include <QPalette>

#include <set>

namespace sandtable::gui {
namespace {

using io::Column;

bool is_usual_column(const io::ColumnMeaning& column, const Ruleset& ruleset) {
    if (const Attribute* attribute = ruleset.attributes.find(column.attribute)) {
        // A stat that words are given for, such as a class, is what tables are looked up by.
        const bool keyed = attribute->type == ValueType::Text && !ruleset.prices.empty();
        return !attribute->is_state && !attribute->spare &&
               (attribute->id == ruleset.capacity || attribute->id == ruleset.precedence || keyed);
    }
    switch (column.column) {
    case Column::Race:
        return !ruleset.races.empty();
    case Column::Weapons:
        return !ruleset.weapons.empty();
    case Column::Commander:
        return ruleset.brigade.has_value();
    default:
        return std::set{Column::Name, Column::Type, Column::Count, Column::Base, Column::Points}.contains(
            column.column);
    }
}

template <class T>
QStringList titles_in(const Catalogue<T>& entries) {
    QStringList titles;
    for (const Entry& entry : entries) {
        titles.append(title_of(entry.name));
    }
    return titles;
}

} // namespace

void ArmyModel::reset(std::shared_ptr<const Ruleset> ruleset, io::ArmyRows rows) {
    beginResetModel();
    ruleset_ = std::move(ruleset);
    columns_ = io::column_names(*ruleset_);
    rows_ = std::move(rows);
    shown_.clear();
    shown_ = wanted_columns(rows_);
    earlier_.clear();
    read();
    endResetModel();
    emit army_changed();
}

void ArmyModel::change(io::ArmyRows rows) {
    constexpr std::size_t most_steps = 100;
    if (rows != rows_) {
        earlier_.erase(earlier_.begin(), earlier_.begin() + (earlier_.size() == most_steps ? 1 : 0));
        earlier_.push_back(rows_);
        show(std::move(rows));
    }
}

void ArmyModel::undo() {
    if (!earlier_.empty()) {
        io::ArmyRows rows = std::move(earlier_.back());
        earlier_.pop_back();
        show(std::move(rows));
    }
}

void ArmyModel::show_all_columns(bool all) {
    beginResetModel();
    all_columns_ = all;
    shown_.clear();
    shown_ = wanted_columns(rows_);
    endResetModel();
}

/// The model is reset only for new columns, so that typing keeps its place.
void ArmyModel::show(io::ArmyRows rows) {
    const int before = static_cast<int>(rows_.size());
    const int after = static_cast<int>(rows.size());
    const auto take = [&] {
        rows_ = std::move(rows);
        read();
    };
    if (auto columns = wanted_columns(rows); columns != shown_) {
        beginResetModel();
        shown_ = std::move(columns);
        take();
        endResetModel();
    } else if (after > before) {
        beginInsertRows({}, before + 1, after);
        take();
        endInsertRows();
    } else if (after < before) {
        beginRemoveRows({}, after + 1, before);
        take();
        endRemoveRows();
    } else {
        take();
    }
    emit dataChanged(index(0, 0), index(after, columnCount({}) - 1));
    emit army_changed();
}

Markers ArmyModel::carried_over(const Markers& markers) const {
    Markers carried;
    for (const Marker& marker : markers) {
        const auto own = std::ranges::find_if(
            roster_.rows, [&](const auto& each) { return rows_.at(each.second - 1).piece == marker.on; });
        if (own != roster_.rows.end() && !marker.on.empty()) {
            carried.emplace_back(marker).on = own->first;
        }
    }
    return carried;
}

ArmyModel::Place ArmyModel::place_of(const io::Problem& problem) const {
    return {problem.line - 1, columns_.at(std::max(1, problem.column) - 1).meaning};
}

void ArmyModel::note_sides() {
    const auto side = std::ranges::find(columns_, io::ColumnMeaning(Column::Side), &io::ColumnName::meaning);
    for (const auto& [piece, row] : roster_.rows) {
        if (const QString text = rows_.at(row - 1).cell(Column::Side); !text.isEmpty()) {
            const QString why = tr("\"%1\" is left out, as an army gets its side when it joins a battle").arg(text);
            roster_.notes.push_back(
                {.line = row, .column = static_cast<int>(side - columns_.begin()) + 1, .message = why.toStdString()});
            roster_.doubts.push_back({piece, Column::Side, roster_.notes.back(), text});
        }
    }
}

void ArmyModel::read() {
    roster_ = io::read_rows(rows_, *ruleset_);
    if (!keeps_sides_) {
        note_sides();
    }
    problems_.clear();
    left_out_.clear();
    pieces_.clear();
    for (const io::Problem& problem : roster_.problems) {
        problems_.emplace(place_of(problem), title_of(problem.message));
    }
    for (const io::Roster::Doubt& doubt : roster_.doubts) {
        if (!problems_.contains(place_of(doubt.remark))) {
            left_out_.emplace(place_of(doubt.remark), title_of(doubt.remark.message));
        }
    }
    const auto note = [this](const auto& piece) { pieces_[roster_.rows.at(piece->id) - 1] = &*piece; };
    std::ranges::for_each(roster_.pieces.units, note);
    std::ranges::for_each(roster_.pieces.characters, note);
}

std::vector<std::size_t> ArmyModel::wanted_columns(const io::ArmyRows& rows) const {
    // These are other ways for a file to give the count, the base and the points.
    const std::set<io::ColumnMeaning> never{Column::Ignored,   Column::Men,       Column::Guns,
                                            Column::BaseWidth, Column::BaseDepth, Column::PointsEach};
    std::set<io::ColumnMeaning> used;
    for (const io::ArmyRow& row : rows) {
        for (const auto& cell : row.cells) {
            used.insert(cell.first);
        }
    }
    std::vector<std::size_t> wanted;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const io::ColumnMeaning& column = columns_[i].meaning;
        const Attribute* attribute = ruleset_->attributes.find(column.attribute);
        const bool offered = !never.contains(column) && (!attribute || !(attribute->is_state || attribute->spare));
        if (used.contains(column) || is_usual_column(column, *ruleset_) || (all_columns_ && offered) ||
            std::ranges::binary_search(shown_, i)) {
            wanted.push_back(i);
        }
    }
    return wanted;
}

QString ArmyModel::heading_of(std::size_t column) const {
    const Attribute* attribute = ruleset_->attributes.find(columns_[column].meaning.attribute);
    return title_of(attribute ? attribute->abbreviation : columns_[column].word).replace('-', ' ');
}

QModelIndex ArmyModel::cell_of(const io::Problem& problem) const {
    const auto column = std::ranges::find(shown_, static_cast<std::size_t>(std::max(1, problem.column) - 1));
    return index(problem.line - 1, column == shown_.end() ? 0 : static_cast<int>(column - shown_.begin()));
}

QString ArmyModel::text_of(const io::Problem& problem) const {
    const QString name = rows_.at(problem.line - 1).cell(Column::Name);
    const QString piece = name.isEmpty() ? tr("Row %1").arg(problem.line) : isolated_name(name.toStdString());
    if (is_left_out(problem)) {
        return tr("%1, %2: %3").arg(piece, heading_of(problem.column - 1), qs(problem.message));
    }
    return tr("%1: %2").arg(piece, qs(problem.message));
}

QStringList ArmyModel::suggestions(const QModelIndex& index) const {
    const io::ColumnMeaning& column = meaning_at(index.column());
    if (const Attribute* attribute = ruleset_->attributes.find(column.attribute)) {
        return titles_in(attribute->choices);
    }
    const auto names_of = [](const auto& all, const auto& name_of) {
        QStringList names;
        std::ranges::transform(all, std::back_inserter(names), name_of);
        return names;
    };
    const auto own_name = [](const auto& piece) { return qs(piece->name); };
    const std::map<Column, QStringList> words{
        {Column::Name, names_of(profiles_, [](const io::ArmyRow& row) { return row.cell(Column::Name); })},
        {Column::Type, titles_in(ruleset_->types) << title_of(std::string(io::character_type))},
        {Column::Race, titles_in(ruleset_->races)},
        {Column::Formation, titles_in(ruleset_->formations)},
        {Column::GunState, titles_in(ruleset_->gun_states)},
        {Column::Weapons, titles_in(ruleset_->weapons)},
        {Column::Skills, titles_in(ruleset_->skills)},
        {Column::Items, titles_in(ruleset_->items)},
        {Column::Commander, names_of(roster_.pieces.characters, own_name)},
        {Column::Leads, names_of(roster_.pieces.units, own_name)}};
    return words.contains(column.column) ? words.at(column.column) : QStringList();
}

void ArmyModel::write(io::ArmyRows& rows, int row, const io::ColumnMeaning& column, const QString& text) const {
    rows.resize(std::max<std::size_t>(rows.size(), text.isEmpty() ? 0 : row + 1));
    if (row >= std::ssize(rows)) {
        return;
    }
    io::ArmyRow& own = rows[row];
    const QString was = own.cell(column);
    const auto profile = std::ranges::find_if(profiles_, [&](const io::ArmyRow& each) {
        return each.cell(Column::Name).compare(text, Qt::CaseInsensitive) == 0;
    });
    if (column == Column::Name && own.cells.empty() && !text.isEmpty() && profile != profiles_.end()) {
        own.cells = profile->cells;
        return;
    }
    own.doubts.erase(column); // Whoever has typed a value has looked at it.
    own.cells[column] = text;
    std::erase_if(own.cells, [](const auto& cell) { return cell.second.isEmpty(); });
    const auto keeps_name = [&](const io::ArmyRow& other) { return other.cell(Column::Name) == was; };
    if (column != Column::Name || was.isEmpty() || text.isEmpty() || std::ranges::any_of(rows, keeps_name)) {
        return;
    }
    for (io::ArmyRow& other : rows) {
        for (const Column link : {Column::Commander, Column::Leads}) {
            if (other.cell(link) == was) {
                other.cells[link] = text;
            }
        }
    }
}

std::pair<QString, QString> ArmyModel::default_of(int row, const io::ColumnMeaning& column) const {
    if (!pieces_.contains(row)) {
        return {};
    }
    const auto& piece = pieces_.at(row);
    if (column == Column::Base) {
        const Size base = std::visit([this](const auto* own) { return base_of(*ruleset_, *own); }, piece);
        return {tr("%1 x %2 mm").arg(qs(format_number(base.width)), qs(format_number(base.depth))),
                title_of(default_word(*ruleset_).toStdString())};
    }
    if (column == Column::Points && !ruleset_->prices.empty()) {
        const rules::Price price =
            std::visit([this](const auto* own) { return rules::price_of(*ruleset_, *own); }, piece);
        const QString points = price.points ? qs(format_number(*price.points)) : QString();
        if (price.unpriced.empty()) {
            return {points, price.points ? tr("Worked out from the rules") : QString()};
        }
        return {price.points ? points + " +" : "?", tr("Not priced: %1").arg(qs(listed(price.unpriced, "and")))};
    }
    const Attribute* stat = ruleset_->attributes.find(column.attribute);
    if (stat && stat->held_by(piece.index() == 0 ? Holder::Unit : Holder::Character) &&
        stat->usual.constant().value_or(0) != 0) {
        return {qs(stat->phrase(stat->nearest(*stat->usual.constant())).display(ruleset_->unit)),
                title_of(default_word(*ruleset_).toStdString())};
    }
    return {};
}

int ArmyModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size()) + 1;
}

int ArmyModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(shown_.size());
}

QVariant ArmyModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || index.row() >= std::ssize(rows_)) {
        return {};
    }
    const io::ArmyRow& row = rows_[index.row()];
    const io::ColumnMeaning& column = meaning_at(index.column());
    const QString text = row.cell(column);
    const auto problem = problems_.find({index.row(), column});
    const bool wrong = problem != problems_.end();
    const auto left_out = left_out_.find({index.row(), column});
    const QString doubt = left_out != left_out_.end()   ? left_out->second
                          : row.doubts.contains(column) ? title_of(row.doubts.at(column))
                                                        : QString();
    const bool doubted = !doubt.isEmpty();
    switch (role) {
    case Qt::EditRole:
        return text;
    case Qt::DisplayRole:
        return text.isEmpty() ? default_of(index.row(), column).first : text;
    case Qt::ForegroundRole:
        return text.isEmpty() ? QGuiApplication::palette().placeholderText() : QVariant();
    case Qt::DecorationRole:
        if (wrong || doubted) {
            return icon(wrong ? "error" : "warning");
        }
        return column == Column::Name && row.portrait
                   ? portrait_pixmap(row.portrait, {30, 20}, qApp->devicePixelRatio())
                   : QVariant();
    case Qt::ToolTipRole: {
        const QString usual = text.isEmpty() ? default_of(index.row(), column).second : QString();
        const QString tip = wrong ? problem->second : doubted ? doubt : usual;
        return tip.isEmpty() ? QVariant() : plain_tip(tip);
    }
    default:
        return {};
    }
}

QVariant ArmyModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole) {
        return {};
    }
    return orientation == Qt::Horizontal ? heading_of(shown_.at(section)) : QString::number(section + 1);
}

Qt::ItemFlags ArmyModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index) | Qt::ItemIsEditable;
}

bool ArmyModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    io::ArmyRows rows = rows_;
    write(rows, index.row(), meaning_at(index.column()), value.toString().trimmed());
    change(std::move(rows));
    return true;
}

} // namespace sandtable::gui
