#pragma once

#include "gui/shell/editor.hpp"
#include "gui/widgets/form_dialog.hpp"

namespace sandtable::gui {

class PieceForm;

enum class PieceKind { Unit, Character };

/// The usual unit or character for a side, as a pattern to add.
[[nodiscard]] Forces new_piece(const Editor& editor, const std::string& side, PieceKind kind);

/// Edits units or characters, one or several at once; or adds units, characters and the user's profiles.
class PieceDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(PieceDialog)

public:
    enum class Purpose { Add, Edit };
    /// `pieces` are all units or all characters; to add, give one as the pattern.
    PieceDialog(Editor& editor, Forces pieces, Purpose purpose, QWidget* parent);

private:
    void offer_kinds();
    void show_pieces(Forces pieces);
    bool apply() override;

    Editor& editor_;
    Purpose purpose_;
    QWidget* page_ = nullptr;
    PieceForm* fields_ = nullptr;
    std::array<QPushButton*, 2> kinds_{}; ///< By PieceKind, when adding.
};

} // namespace sandtable::gui
