#pragma once

#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_action.hpp"

#include <QCoreApplication>
#include <QMenu>
#include <Qt>

namespace sandtable::gui {

/// Every command of the main window, grouped by the file of commands/ that says what it does. menus.cpp says where it
/// appears. They are all made before any panel or tool, so each of those may use any of them.
struct MenuActions {
    Q_DECLARE_TR_FUNCTIONS(MenuActions)

public:
    explicit MenuActions(MainWindow& owner);

    MainWindow& window;

    // file_commands.cpp
    MenuAction new_battle{window, "new", tr("&New Battle…"), Needs::Nothing, {QKeySequence::New}};
    MenuAction open{window, "open", tr("&Open…"), Needs::Nothing, {QKeySequence::Open}};
    QMenu recent_menu{tr("Open &Recent")};
    MenuAction save{window, "save", tr("&Save"), Needs::Battle, {QKeySequence::Save}};
    MenuAction save_as{window, "save-as", tr("Save &As…"), Needs::Battle, {tr("Ctrl+Shift+S")}};
    MenuAction close{window, "close", tr("&Close, to the Start Page"), Needs::Battle, {tr("Ctrl+W")}};
    MenuAction quit{window, "quit", tr("&Quit"), Needs::Nothing, {tr("Ctrl+Q")}};

    // import_export_commands.cpp
    MenuAction add_army{window, "add-army", tr("Add Ar&my…"), Needs::Nothing, {tr("Ctrl+I")}};
    MenuAction paste_cells{window, "paste-cells", tr("&Paste a List or Cells…"), Needs::Nothing, {tr("Ctrl+Shift+V")}};
    MenuAction keep_side{window, "keep-side", tr("&Keep Side as an Army…"), Needs::Battle};
    MenuAction export_battle{window, "export", tr("E&xport…"), Needs::Battle};
    MenuAction print{window, "print", tr("Prin&t…"), Needs::Battle, {tr("Ctrl+P")}};

    // edit_commands.cpp
    MenuAction undo{window, "undo", tr("&Undo"), Needs::StepToUndo, {QKeySequence::Undo}};
    MenuAction redo{window, "redo", tr("&Redo"), Needs::StepToRedo, {tr("Ctrl+Shift+Z"), tr("Ctrl+Y")}};
    MenuAction cut{window, "cut", tr("Cu&t"), Needs::Selection, {QKeySequence::Cut}};
    MenuAction copy{window, "copy", tr("&Copy"), Needs::Selection, {QKeySequence::Copy}};
    MenuAction paste{window, "paste", tr("&Paste"), Needs::Battle, {QKeySequence::Paste}};
    MenuAction duplicate{window, "duplicate", tr("D&uplicate"), Needs::Selection, {tr("Ctrl+D")}};
    MenuAction remove{window, "delete", tr("&Delete"), Needs::Selection, {QKeySequence::Delete}};
    MenuAction select_brigade{window, "select-brigade", tr("Select &Brigade"), Needs::Selection, {Qt::Key_B}};
    MenuAction select_all{window, "select-all", tr("Select &All"), Needs::Battle, {QKeySequence::SelectAll}};

    // view_commands.cpp
    MenuAction prepare{window, "prepare", tr("Prepare"), Needs::Battle, {tr("Ctrl+1")}};
    MenuAction play{window, "play", tr("Play"), Needs::Battle, {tr("Ctrl+2")}};
    MenuAction review{window, "review", tr("Review"), Needs::Battle, {tr("Ctrl+3")}};
    MenuAction show_list{window, "show-list", tr("Order of &Battle"), Needs::Battle, {Qt::Key_F3}};
    MenuAction show_card{window, "show-card", tr("&Card of the Selected Piece"), Needs::Battle, {Qt::Key_I}};
    MenuAction dark{window, "dark", tr("&Dark Look"), Needs::Nothing};
    MenuAction find_command{window, "find-command", tr("&Find a Command…"), Needs::Nothing, {tr("Ctrl+K")}};
    MenuAction zoom_in{window, "zoom-in", tr("Zoom &In"), Needs::Battle, {QKeySequence::ZoomIn, tr("Ctrl+=")}};
    MenuAction zoom_out{window, "zoom-out", tr("Zoom &Out"), Needs::Battle, {QKeySequence::ZoomOut}};
    MenuAction zoom_table{window, "zoom-table", tr("Zoom to &Table"), Needs::Battle, {tr("Ctrl+0")}};
    MenuAction zoom_selection{window, "zoom-selection", tr("Zoom to &Selection"), Needs::Selection, {Qt::Key_Z}};
    MenuAction names{window, "names", tr("&Names on the Table"), Needs::Battle};
    MenuAction reach{window, "reach", tr("&Reach of the Selected Piece"), Needs::Battle};
    MenuAction sight{window, "sight", tr("Si&ght of Any Selected Piece"), Needs::Battle};
    MenuAction threats{window, "threats", tr("T&hreats on the First Turn"), Needs::Deployment};
    MenuAction unit_ruleset{window, "unit-ruleset", tr("As the &Ruleset Does"), Needs::Nothing};
    MenuAction unit_cm{window, "unit-cm", tr("&Centimetres"), Needs::Nothing};
    MenuAction unit_in{window, "unit-in", tr("&Inches"), Needs::Nothing};
    MenuAction unit_mm{window, "unit-mm", tr("&Millimetres"), Needs::Nothing};
    MenuAction focus_table{
        window, "focus-table", tr("Move the &Keyboard to or from the Table"), Needs::Battle, {Qt::Key_F6}};
    MenuAction players_view{window, "players-view", tr("Players' &View"), Needs::Battle};

    // army_commands.cpp
    MenuAction add_pieces{window, "add-pieces", tr("&Add Pieces…"), Needs::Battle, {Qt::Key_U}};
    MenuAction add_characters{window, "add-characters", tr("Add &Characters…"), Needs::Battle, {Qt::Key_C}};
    MenuAction edit_pieces{window, "edit-pieces", tr("&Edit…"), Needs::Selection, {Qt::Key_F2}};
    MenuAction place{window, "place", tr("&Place on the Table"), Needs::Selection, {Qt::Key_P}};
    MenuAction to_reserve{window, "to-reserve", tr("Put in &Reserve"), Needs::PiecesOnTable, {Qt::Key_R}};
    MenuAction appoint{window, "appoint", tr("Appoint as &General"), Needs::OneCharacter};
    MenuAction portrait{window, "portrait", tr("Photo of the M&iniatures…"), Needs::OnePiece};
    MenuAction battle_setup{window, "battle-setup", tr("&Table and Sides…"), Needs::Battle};
    MenuAction scenario{window, "scenario", tr("&Scenario"), Needs::Battle};
    MenuAction deploy{window, "deploy", tr("Organise and Deplo&y…"), Needs::Battle};
    MenuAction plans{window, "plans", tr("Pla&ns and Notes"), Needs::Battle};
    MenuAction fix{window, "fix", tr("&Fix a Finding…"), Needs::Battle, {tr("Ctrl+.")}};

    // arrange_commands.cpp
    MenuAction advance{window, "advance", tr("&Advance…"), Needs::PiecesOnTable, {Qt::Key_A}};
    MenuAction retire{window, "retire", tr("&Retire…"), Needs::PiecesOnTable, {tr("Shift+A")}};
    MenuAction wheel_left{window, "wheel-left", tr("Wheel &Left 15°"), Needs::PiecesOnTable, {Qt::Key_Q}};
    MenuAction wheel_right{window, "wheel-right", tr("Wheel R&ight 15°"), Needs::PiecesOnTable, {Qt::Key_E}};
    MenuAction wheel_left_fine{window, "wheel-left-fine", tr("Wheel Left 1°"), Needs::PiecesOnTable, {tr("Shift+Q")}};
    MenuAction wheel_right_fine{
        window, "wheel-right-fine", tr("Wheel Right 1°"), Needs::PiecesOnTable, {tr("Shift+E")}};
    MenuAction wheel{window, "wheel", tr("&Wheel…"), Needs::PiecesOnTable, {Qt::Key_W}};
    MenuAction pivot{window, "pivot", tr("&Pivot…"), Needs::PiecesOnTable, {tr("Shift+W")}};
    MenuAction about_face{window, "about-face", tr("About &Face"), Needs::PiecesOnTable, {Qt::Key_F}};
    MenuAction wider{window, "wider", tr("One File Wi&der"), Needs::Selection, {Qt::Key_BracketRight, Qt::Key_Period}};
    MenuAction narrower{
        window, "narrower", tr("One File &Narrower"), Needs::Selection, {Qt::Key_BracketLeft, Qt::Key_Comma}};
    MenuAction next_formation{window, "next-formation", tr("Ne&xt Formation"), Needs::Selection, {Qt::Key_N}};
    MenuAction open_order{window, "open-order", tr("&Open or Close Order"), Needs::Selection, {Qt::Key_O}};
    MenuAction align{window, "align", tr("Ali&gn Fronts with the First"), Needs::PiecesOnTable, {Qt::Key_G}};
    MenuAction space{window, "space", tr("&Space Evenly"), Needs::PiecesOnTable, {tr("Shift+G")}};

    // terrain_commands.cpp
    QMenu terrain_menu{tr("&Terrain")};
    MenuAction make_table{window, "make-table", tr("&Make a Table…"), Needs::Deployment};
    MenuAction terrain_by_size{window, "terrain-by-size", tr("Place &by Size…"), Needs::Battle};
    MenuAction lock_terrain{window, "lock-terrain", tr("&Lock All Terrain"), Needs::Battle};

    // map_picture.cpp
    MenuAction map_picture{window, "map-picture", tr("&Picture Under the Table…"), Needs::Battle};

    // turn_commands.cpp
    MenuAction start_battle{window, "start-battle", tr("&Start Battle"), Needs::Deployment};
    MenuAction start_free_play{window, "start-free-play", tr("Start in Free Pla&y"), Needs::Deployment};
    MenuAction next_step{window, "next-step", tr("What Comes Ne&xt"), Needs::Unfinished, {Qt::Key_F7}};
    MenuAction next_phase{window, "next-phase", tr("Next Ph&ase"), Needs::Sequence, {tr("Shift+F7")}};
    MenuAction end_movement{window, "end-movement", tr("End &Movement"), Needs::Play, {Qt::Key_F8}};
    MenuAction end_turn{window, "end-turn", tr("End &Turn"), Needs::Play, {Qt::Key_F9}};
    MenuAction free_play{window, "free-play", tr("Go On in &Free Play"), Needs::SequenceOrOver};
    MenuAction resume_phases{window, "resume-phases", tr("End Turn and Follow the &Phases"), Needs::FreePlay};
    MenuAction choose_players{window, "choose-players", tr("Who P&lays: Person or Computer…"), Needs::Battle};
    MenuAction roll_for_me{window, "roll-for-me", tr("&Roll for Me"), Needs::Battle};
    MenuAction ask_before_moves{window, "ask-before-moves", tr("&Ask Before Moves Are Made"), Needs::Battle};
    MenuAction match_table{window, "match-table", tr("Mat&ch the Table"), Needs::Started, {tr("Shift+M")}};
    MenuAction what_happened{window, "what-happened", tr("&What Happened?…"), Needs::Happenings, {Qt::Key_H}};
    MenuAction give_order{window, "give-order", tr("&Give Orders…"), Needs::Orders, {tr("Shift+O")}};
    MenuAction charge{window, "charge-enemy", tr("Charge…"), Needs::Charger, {Qt::Key_X}};
    MenuAction losses{window, "losses", tr("&Losses…"), Needs::OnePiece, {Qt::Key_K}};
    MenuAction reform{window, "reform", tr("&Reform…"), Needs::OneUnit, {tr("Shift+R")}};

    // measure_commands.cpp
    MenuAction measure{window, "measure", tr("M&easure"), Needs::Battle, {Qt::Key_M}};
    MenuAction clear_pins{window, "clear-pins", tr("&Unpin All Measures"), Needs::Battle};
    MenuAction range_outline{window, "range-outline", tr("Range &Outline…"), Needs::Battle};
    MenuAction arcs{window, "arcs", tr("Show &Arcs of the Selected Unit"), Needs::Battle};

    // loose_stand_commands.cpp
    MenuAction loose_stands{window, "loose-stands", tr("Loose Sta&nds"), Needs::OneUnit, {Qt::Key_T}};
    MenuAction dress_ranks{window, "dress-ranks", tr("&Dress Ranks"), Needs::OneUnit, {tr("Shift+T")}};
    MenuAction tolerance{window, "tolerance", tr("Toleran&ce…"), Needs::Battle};
    MenuAction place_by_corners{window, "place-by-corners", tr("&Place by Front Corners"), Needs::Selection};
    MenuAction stands_by_corners{window, "stands-by-corners", tr("Place Each Stand &by Front Corners"), Needs::OneUnit};

    // photograph_commands.cpp
    MenuAction print_markers{window, "print-markers", tr("Print &Markers…"), Needs::Battle};
    MenuAction photograph{window, "photograph", tr("Read P&hotographs…"), Needs::Battle, {Qt::Key_F5}};
    MenuAction close_calls{window, "close-calls", tr("&Too Close to Call…"), Needs::Battle};

    // share_commands.cpp
    MenuAction share{window, "share-table", tr("Share Ta&ble…"), Needs::Battle};

    // ruleset_commands.cpp
    MenuAction edit_ruleset{window, "edit-ruleset", tr("&Edit Ruleset…"), Needs::Nothing};
    MenuAction fill_blanks{window, "fill-blanks", tr("&Values from Your Rulebook…"), Needs::Battle};
    MenuAction quick_check{window, "quick-check", tr("&Quick Check"), Needs::Nothing, {Qt::Key_F4, Qt::Key_L}};

    // playtest/playtest_window.cpp
    MenuAction playtest{window, "playtest", tr("Pla&ytest…"), Needs::Battle};
    MenuAction duel{window, "duel", tr("Duel…"), Needs::Battle};

    // help_commands.cpp
    MenuAction shortcuts{window, "shortcuts", tr("&Mouse and Keys"), Needs::Nothing, {Qt::Key_F1}};
    MenuAction guide{window, "guide", tr("&Guide"), Needs::Nothing, {tr("Shift+F1")}};
    MenuAction about{window, "about", tr("&About Sandtable"), Needs::Nothing};
};

// Each gives one group of commands its behaviour. They may be called in any order.
void connect_import_export_commands(MainWindow& window);
void connect_edit_commands(MainWindow& window);
void connect_view_commands(MainWindow& window);
void connect_army_commands(MainWindow& window);
void connect_arrange_commands(MainWindow& window);
void connect_terrain_commands(MainWindow& window);
void connect_map_picture_commands(MainWindow& window);
void connect_turn_commands(MainWindow& window);
void connect_measure_commands(MainWindow& window);
void connect_loose_stand_commands(MainWindow& window);
void connect_photograph_commands(MainWindow& window);
void connect_share_commands(MainWindow& window);
void connect_ruleset_commands(MainWindow& window);
void connect_playtest_commands(MainWindow& window);
void connect_help_commands(MainWindow& window);

} // namespace sandtable::gui
