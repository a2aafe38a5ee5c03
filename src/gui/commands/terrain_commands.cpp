#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/tools/terrain_tool.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QMenu>
#include <QPushButton>

namespace sandtable::gui {
namespace {

void offer_terrain_types(MainWindow& window, QMenu& menu) {
    menu.clear();
    for (const bool strip : {false, true}) {
        for (const TerrainType& type : window.editor().ruleset().terrain) {
            if (type.width.has_value() != strip) {
                continue;
            }
            QPixmap swatch(16, 16);
            swatch.fill(QColor(qs(type.colour)));
            menu.addAction(swatch, plain_caption(title_of(type.name)), &window,
                           [&window, type, strip] {
                               window.editor().select({});
                               window.table().set_tool(terrain_tool(window.editor(), window.table(), type, strip));
                           })
                ->setObjectName("draw-" + qs(type.id));
        }
        menu.addSeparator();
    }
}

class TerrainSizeDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(TerrainSizeDialog)

public:
    explicit TerrainSizeDialog(MainWindow& window) : QDialog(&window), window_(window) {
        setObjectName("terrain_size_dialog");
        setWindowTitle(tr("Place Terrain by Size"));
        type_->setObjectName("type");
        for (const TerrainType& type : window.editor().ruleset().terrain) {
            if (!type.width) {
                type_->addItem(title_of(type.name), qs(type.id));
            }
        }
        auto* form = new QFormLayout(this);
        form->addRow(tr("&Terrain:"), type_);
        for (const auto& [edit, name, label, usual] :
             {std::tuple(width_, "width", tr("&Width:"), 300), {depth_, "depth", tr("&Depth:"), 200}}) {
            edit->setObjectName(name);
            edit->set_range(5, limits::table_side);
            edit->set_value(usual);
            form->addRow(label, edit);
        }
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        buttons->button(QDialogButtonBox::Ok)->setEnabled(type_->count() > 0);
        form->addRow(complaint_);
        form->addRow(buttons);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

    void accept() override {
        Editor& editor = window_.editor();
        if (const TerrainType* type = editor.ruleset().terrain.find(chosen(*type_));
            type && numbers_will_do(*this, *complaint_)) {
            editor.select({});
            window_.table().set_tool(patch_tool(editor, window_.table(), *type, {*width_->value(), *depth_->value()}));
            window_.table().setFocus();
            QDialog::accept();
        }
    }

private:
    MainWindow& window_;
    QComboBox* type_ = new QComboBox(this);
    NumberEdit* width_ = new NumberEdit(window_.editor().unit(), this);
    NumberEdit* depth_ = new NumberEdit(window_.editor().unit(), this);
    QLabel* complaint_ = plain_label(tr("Then click where it goes."), this);
};

void lock_all_terrain(Editor& editor, bool locked) {
    act::Put put{.terrain = *editor.battle().terrain};
    for (Terrain& terrain : put.terrain) {
        terrain.locked = locked;
    }
    editor.perform(locked ? MainWindow::tr("Lock All Terrain") : MainWindow::tr("Unlock All Terrain"), {{put}});
}

} // namespace

void connect_terrain_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    Editor& editor = window.editor();
    QMenu& draw = commands.draw_terrain_menu;

    draw.setIcon(icon("draw-terrain"));
    draw.menuAction()->setToolTip(MainWindow::tr("Draw terrain"));
    draw.setEnabled(false);
    QObject::connect(&draw, &QMenu::aboutToShow, &window, [&window, &draw] { offer_terrain_types(window, draw); });
    QObject::connect(&editor, &Editor::settled, &draw,
                     [&editor, &draw] { draw.setEnabled(editor.is_open() && !editor.ruleset().terrain.empty()); });
    commands.terrain_by_size.on_run([&window] { TerrainSizeDialog(window).exec(); });
    commands.lock_terrain.on_run([&editor] { lock_all_terrain(editor, true); });
    commands.unlock_terrain.on_run([&editor] { lock_all_terrain(editor, false); });
}

} // namespace sandtable::gui
