#pragma once

#include "row_reader.hpp"

namespace sandtable::io::roster {

/// Ties units to their commanders and characters to the units that they lead, once every row has been read.
class RowLinker {
public:
    /// Each takes the row of the roster's newest piece of that kind.
    void add_character(const RowReader& cells, const Character& character);
    void add_unit(const RowReader& cells, const Unit& unit);
    void link(Roster& roster);

private:
    /// How a cell refers to another row.
    enum class Reference { Id, Name, BrigadeName };
    /// Each piece's id, by everything that a cell may call it.
    using Directory = std::multimap<std::pair<Reference, QString>, std::string>;

    [[nodiscard]] std::string look_up(const RowReader& cells, Column column, const Directory& directory,
                                      const Roster& roster);
    void say_what_links_nothing() const;

    Directory characters_;
    Directory units_;
    std::vector<RowReader> character_rows_;
    std::vector<RowReader> unit_rows_;
    std::set<QString> brigades_named_;
    bool ids_used_ = false;
};

} // namespace sandtable::io::roster
