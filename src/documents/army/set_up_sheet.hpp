#pragma once

#include "documents/page_flow.hpp"

// The parts of the set-up sheet. Each starts a page.
namespace sandtable::documents {

/// A map of the game with its pieces named, and under it how to place those of `placed`. Both are views for the
/// audience.
void add_deployment(PageFlow& pages, const QString& heading, const Game& mapped, const Game& placed,
                    const rules::Audience& audience, const PrintOptions& options);
/// A map of the bare table, how to place its terrain, and the scenario. Nothing if there is neither.
void add_table_plan(PageFlow& pages, const Game& game, const PrintOptions& options);

} // namespace sandtable::documents
