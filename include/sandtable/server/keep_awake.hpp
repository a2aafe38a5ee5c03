#pragma once

#include <QProcess>

namespace sandtable::server {

/// Asks the system not to sleep for as long as this lives, or the program does. The screen may still go dark, and a
/// system that cannot be asked sleeps as usual.
class KeepAwake {
public:
    KeepAwake();
    KeepAwake(const KeepAwake&) = delete;
    KeepAwake& operator=(const KeepAwake&) = delete;
    ~KeepAwake();

private:
    QProcess holder_;
};

} // namespace sandtable::server
