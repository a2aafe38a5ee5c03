#include "sandtable/io/system.hpp"

#include <QStringDecoder>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#include <qt_windows.h>

#include <cstdio>
#endif
#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace sandtable::io {

void prepare_process() {
#ifdef __MINGW32__
    // A thread that ends frees the memory of its thread_local objects and runs their destructors, in the order in which
    // the program first needed each service (GCC bug 80816). Asking for a destructor now puts the destructors first.
    abi::__cxa_thread_atexit([](void* /*object*/) {}, nullptr, nullptr);
#endif
#ifdef Q_OS_WIN
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
#endif
}

QString from_windows_1252(const QByteArray& bytes) {
#ifdef Q_OS_WIN // There Qt is built without ICU, and so knows no code page by name.
    const auto size = static_cast<int>(bytes.size());
    QString text(size, Qt::Uninitialized);
    MultiByteToWideChar(1252, 0, bytes.constData(), size, reinterpret_cast<wchar_t*>(text.data()), size);
    return text;
#else
    return QStringDecoder("windows-1252", QStringConverter::Flag::Stateless)(bytes);
#endif
}

} // namespace sandtable::io
