// Qt is not built with ThreadSanitizer, which therefore cannot see that a task of QtConcurrent begins after
// it was started, and has ended once it was waited for. The linker puts these functions in front of Qt's, and
// they say so. tests/CMakeLists.txt takes the names to wrap from this file.
#include <QFutureInterface>
#include <QThreadPool>

#include <atomic>

namespace {

// The sanitizer understands these: a load comes after every change before it.
std::atomic<int> started;
std::atomic<int> finished;

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WRAP(Result, name, parameters, symbol)                                                               \
    Result name parameters asm("__real_" symbol);                                                            \
    Result name##Hook parameters asm("__wrap_" symbol);                                                      \
    Result name##Hook parameters
// NOLINTEND(bugprone-macro-parentheses)

WRAP(void, start, (QThreadPool * pool, QRunnable* task, int priority),
     "_ZN11QThreadPool5startEP9QRunnablei") {
    ++started;
    start(pool, task, priority);
}

// The first thing that a task asks. It also comes after the earlier tasks of its pool.
WRAP(bool, isCanceled, (const QFutureInterfaceBase* future), "_ZNK20QFutureInterfaceBase10isCanceledEv") {
    std::ignore = started + finished;
    return isCanceled(future);
}

WRAP(void, reportFinished, (QFutureInterfaceBase * future), "_ZN20QFutureInterfaceBase14reportFinishedEv") {
    ++finished;
    reportFinished(future);
}

WRAP(void, waitForFinished, (QFutureInterfaceBase * future), "_ZN20QFutureInterfaceBase15waitForFinishedEv") {
    waitForFinished(future);
    std::ignore = finished.load();
}

WRAP(bool, waitForDone, (QThreadPool * pool, int milliseconds), "_ZN11QThreadPool11waitForDoneEi") {
    const bool done = waitForDone(pool, milliseconds);
    std::ignore = finished.load();
    return done;
}
