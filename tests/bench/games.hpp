#pragma once

#include <string>

namespace sandtable::bench {

/// The speed of whole games, of two threads, of ten times the units and of the veteran, and the memory of a long run.
void run_games();
/// Plays so many games of Miller's Cross on one thread, for callgrind to count.
void run_counted_games(int games);
/// How each computer player fares against the others and against a plain rush, in so many games of each match. Only
/// the matches whose line would have `wanted` in it are played.
void run_matches(int games, const std::string& wanted);

} // namespace sandtable::bench
