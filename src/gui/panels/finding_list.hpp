#pragma once

#include "gui/shell/editor.hpp"

#include <QListWidget>

namespace sandtable::gui {

/// A report's findings: errors first, and each kind together. The chosen one shows its whole sentence.
class FindingList : public QListWidget {
    Q_OBJECT

public:
    FindingList();

    /// Lists the editor's report as it is now. The chosen finding stays chosen, if it is still there.
    void show_findings(const Editor& editor);
    /// The place in the report of the finding that is selected.
    [[nodiscard]] std::optional<std::size_t> chosen() const;
    void choose(std::size_t finding);

protected:
    /// Each row's place in the report.
    [[nodiscard]] const std::vector<std::size_t>& listed() const { return listed_; }

private:
    std::vector<std::size_t> listed_;
    Ids keys_; ///< Of each row's finding.
};

/// A finding's sentence, without the notes on what is assumed.
[[nodiscard]] Message gist_of(const Message& message);

} // namespace sandtable::gui
