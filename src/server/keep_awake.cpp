#include "sandtable/server/keep_awake.hpp"

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

namespace sandtable::server {

// `cat` runs until its input is closed, which it is even if this program is killed.
KeepAwake::KeepAwake() {
#if defined(Q_OS_WIN)
    SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED);
#elif defined(Q_OS_DARWIN)
    holder_.start("caffeinate", {"-i", "cat"});
#else
    holder_.start("systemd-inhibit", {"--what=sleep:idle", "--who=Sandtable", "--why=Phones share its table", "cat"});
#endif
}

KeepAwake::~KeepAwake() {
#ifdef Q_OS_WIN
    SetThreadExecutionState(ES_CONTINUOUS);
#endif
    holder_.closeWriteChannel();
    holder_.waitForFinished(1000);
}

} // namespace sandtable::server
