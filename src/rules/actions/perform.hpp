#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

void perform(Step& step, const act::Start& action);
void perform(Step& step, const act::EndMovement& action);
void perform(Step& step, const act::EndTurn& action);
void perform(Step& step, const act::Place& action);
void perform(Step& step, const act::Join& action);
void perform(Step& step, const act::Move& action);
void perform(Step& step, const act::Wheel& action);
void perform(Step& step, const act::Pivot& action);
void perform(Step& step, const act::Form& action);
void perform(Step& step, const act::Assign& action);
void perform(Step& step, const act::RaiseEvent& action);
void perform(Step& step, const act::Lose& action);
void perform(Step& step, const act::Test& action);
void perform(Step& step, const act::Reform& action);
void perform(Step& step, const act::Accept& action);
void perform(Step& step, const act::Put& action);
void perform(Step& step, const act::Remove& action);
void perform(Step& step, const act::SetUp& action);
void perform(Step& step, const act::Pin& action);
void perform(Step& step, const act::Loosen& action);
void perform(Step& step, const act::Shift& action);
void perform(Step& step, const act::Dress& action);
void perform(Step& step, const act::ChangeRuleset& action);
void perform(Step& step, const act::NextPhase& action);
void perform(Step& step, const act::Set& action);
void perform(Step& step, const act::GiveOrder& action);
void perform(Step& step, const act::Skip& action);
void perform(Step& step, const act::UsePlan& action);
void perform(Step& step, const act::Draw& action);
void perform(Step& step, const act::Mark& action);
void perform(Step& step, const act::MakeCall& action);
void perform(Step& step, const act::FreePlay& action);
void perform(Step& step, const act::Choose& action);
void perform(Step& step, const act::TakeCard& action);

} // namespace sandtable::rules
