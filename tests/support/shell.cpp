// The tests' lines of sh. A test program for Windows runs under Wine, and has the host's sh run them. There
// `carom` is a script that starts carom.exe, and git, Tiled and the rest are the host's.

#include "support/command.h"

#include <QDir>
#include <QLibrary>

namespace carom::test {
namespace {

template <class Function>
Function* functionOfWine(const char* library, const char* name) {
    const QFunctionPointer function = QLibrary::resolve(library, name);
    if (!function)
        qFatal("on Windows, the tests that use a shell run only under Wine");
    return reinterpret_cast<Function*>(function);
}

QByteArray pathOnHost(const QString& path) {
    return functionOfWine<char*(const ushort*)>("kernel32", "wine_get_unix_file_name")(path.utf16());
}

} // namespace

Outcome Folder::shell(const QString& line) const {
    if (!isWindows)
        return run("sh", {"-c", "PATH=\"$0:$PATH\"; " + line, QFileInfo(CAROM_COMMAND).path()});
    const Folder streams;
    streams.write("out", "");
    const QByteArray script =
        R"(cd "$1"; exec </dev/null >"$2/out" 2>"$2/err"; export PROJECT="$3"; set --; )"
        R"(PATH="$0:$PATH"; )" +
        line.toUtf8();
    const QByteArray here = pathOnHost(path(""));
    const QByteArray there = pathOnHost(streams.path(""));
    const std::array<const char*, 8> arguments{
        "/bin/sh",   "-c",         script.data(),    CAROM_BUILD_DIR "/tests/wine",
        here.data(), there.data(), CAROM_SOURCE_DIR, nullptr};
    const int exit =
        functionOfWine<int(const char* const*, int)>("ntdll", "__wine_unix_spawnvp")(arguments.data(), 1);
    return {exit, streams.read("out"), streams.read("err")};
}

} // namespace carom::test
