// The core's dealings with Windows. It needs no Qt, so that CI can run it.

#include "io/file_changes.h"
#include "io/files.h"
#include "io/safe_file.h"
#include "system/windows/win32.h"

#include <carom/scene_file.h>

#include <iostream>
#include <thread>

using namespace carom;
namespace fs = std::filesystem;

namespace {

int failures = 0;

void check(bool holds, const char* claim, int line) {
    if (!holds)
        std::cerr << "FAIL: line " << line << ": " << claim << '\n';
    failures += holds ? 0 : 1;
}

#define CHECK(claim) check((claim), #claim, __LINE__)

template <class Work>
std::string errorOf(Work work) {
    try {
        work();
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

std::ptrdiff_t countIn(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), {});
}

/// Opens the file as another program would, which lets others do only what `sharing` allows.
os::File hold(const fs::path& path, DWORD sharing) {
    return os::File(reinterpret_cast<os::File::Handle>(
        CreateFileW(path.c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr)));
}

void namesInAnyScriptWork(const fs::path& folder) {
    saveScene({}, folder / pathOf("场景 ü 😀.carom"));
    CHECK(fs::directory_iterator(folder)->path().filename() == L"场景 ü 😀.carom");
    CHECK(readFile(folder / L"场景 ü 😀.carom") == formatScene({}));
    CHECK(errorOf([] { loadScene(LR"(没有\a.carom)"); }) ==
          "没有/a.carom: cannot be read: No such file or directory");
    CHECK(foldedCase("ÄΩЖ真😀A") == U"äωж真😀a");
}

void aFileThatAGameReadsIsSaved(const fs::path& folder) {
    for (const char* bytes : {"short", "much longer than the old one\r\n\n"}) {
        writeFile(folder / "a", "the old one");
        const os::File reader = hold(folder / "a", FILE_SHARE_READ | FILE_SHARE_WRITE);
        writeFile(folder / "a", bytes);
        CHECK(reader.isOpen() && readFile(folder / "a") == bytes && countIn(folder) == 1);
    }
}

void aFileThatAnotherProgramGuardsStaysWhole(const fs::path& folder) {
    const auto isRefused = [&] {
        return errorOf([&] { writeFile(folder / "a", "new"); })
            .ends_with("/a: cannot be written: another program has it open");
    };
    writeFile(folder / "a", "the old one");
    {
        const os::File guard = hold(folder / "a", FILE_SHARE_READ);
        CHECK(isRefused());
    }
    {
        const os::File locker = hold(folder / "a", FILE_SHARE_READ | FILE_SHARE_WRITE);
        CHECK(LockFile(handleOf(locker), 4, 0, 1, 0) && isRefused());
    }
    CHECK(readFile(folder / "a") == "the old one" && countIn(folder) == 1);
}

void aFileThatIsSeizedLateUndoesTheOthers(const fs::path& folder) {
    writeFile(folder / "a", "1");
    writeFile(folder / "b", "2");
    const os::File locker = hold(folder / "b", FILE_SHARE_READ | FILE_SHARE_WRITE);
    CHECK(LockFile(handleOf(locker), 1'000'000, 0, 1, 0));
    const std::array changes{FileChange{folder / "a", "1", "3"}, FileChange{folder / "b", "2", "4"}};
    CHECK(errorOf([&] { writeAllOrNone(changes); }).ends_with("another program has it open"));
    CHECK(readFile(folder / "a") == "1" && readFile(folder / "b") == "2" && countIn(folder) == 2);
}

void aScannerIsWaitedFor(const fs::path& folder) {
    writeFile(folder / "a", "old");
    const std::jthread scanner([guard = hold(folder / "a", 0)]() mutable {
        Sleep(20);
        guard = {};
    });
    writeFile(folder / "a", "new");
    CHECK(readFile(folder / "a") == "new");
}

void aScannerThatHoldsTheDraftLeavesNoLitter(const fs::path& folder) {
    for (const bool commits : {false, true}) {
        std::jthread scanner;
        SafeFile file(folder / "a");
        file.write("new");
        file.prepare();
        scanner =
            std::jthread([guard = hold(fs::directory_iterator(folder)->path(), FILE_SHARE_READ)]() mutable {
                Sleep(700);
                guard = {};
            });
        if (commits)
            file.commit();
    }
    CHECK(readFile(folder / "a") == "new" && countIn(folder) == 1);
}

void aReadOnlyFileStays(const fs::path& folder) {
    writeFile(folder / "a", "old");
    SetFileAttributesW((folder / "a").c_str(), FILE_ATTRIBUTE_READONLY);
    CHECK(errorOf([&] { writeFile(folder / "a", "new"); }).ends_with("Permission denied"));
    CHECK(readFile(folder / "a") == "old" && countIn(folder) == 1);
    SetFileAttributesW((folder / "a").c_str(), FILE_ATTRIBUTE_NORMAL);
}

void hardLinksStayOneFile(const fs::path& folder) {
    writeFile(folder / "a", "old");
    fs::create_hard_link(folder / "a", folder / "twin");
    writeFile(folder / "a", "new");
    CHECK(readFile(folder / "twin") == "new" && countIn(folder) == 2);
}

void anUnfinishedDraftVanishes(const fs::path& folder) {
    SafeFile(folder / "a").write("never committed");
    os::openDraft(folder / "b").file.write("closed, as by the end of the process");
    CHECK(countIn(folder) == 0);
}

void namesThatWindowsKeepsAreRefused(const fs::path& folder) {
    CHECK(errorOf([&] { writeFile(folder / "10:30.carom", "a"); }).ends_with("in a name"));
    CHECK(errorOf([&] { writeFile(folder / "nul.carom", "a"); }).ends_with("for a device") ||
          countIn(folder) == 1);
    CHECK(errorOf([&] { readFile(folder); }).ends_with("Is a directory"));
    CHECK(errorOf([&] { writeFile("NUL", "a"); }).empty());
}

void aStoredPathIsTheSameAsOnLinux(const fs::path& folder) {
    fs::create_directory(folder / "Maps");
    writeFile(folder / "Maps/Town.tmx", "");
    CHECK(pathToStore(folder, folder / R"(MAPS\.\town.TMX)") == "Maps/Town.tmx");
    CHECK(pathToStore(folder / "maps", folder / "new.png") == "../new.png");
    CHECK(realPath(folder / "maps/TOWN.tmx") == realPath(folder / R"(Maps\Town.tmx)"));
    CHECK(realPath(folder / "maps/New.tmx") == realPath(folder / R"(Maps\New.tmx)"));
}

void argumentsAreReadAsTheyWereMeant(const fs::path& folder) {
    CHECK(isOneFile(folder / "new.csv", folder / "NEW.CSV") &&
          !isOneFile(folder / "a.csv", folder / "b.csv"));
    CHECK(typedPath("My Game\"") == "My Game");
    CHECK(errorOf([] { typedPath("My Game\" --json"); }).ends_with("leave that backslash out"));
}

void aPathOnAShareStaysThere(const fs::path& /*folder*/) {
    CHECK(pathText(wholePath(R"(\\school\home\ada\..\a.carom)")) == "//school/home/a.carom");
    CHECK(pathText(normalPath(storedPath("//school/home/maps", "../t.tsx"))) == "//school/home/t.tsx");
    CHECK(pathToStore("//school/home", "//SCHOOL/Home/a.tmx") == "a.tmx");
    CHECK(isTop("//school/home") && !isTop("//school/home/ada") && !isInside("D:/maps/a.tmx", "C:/maps"));
    CHECK(pathText(storedPath("C:/maps", "//school/home/t.tsx")) == "//school/home/t.tsx");
}

void changesWithinASecondAreToldApart(const fs::path& folder) {
    writeFile(folder / "a", "");
    const ChangeTime first = changeTimeOf(folder / "a");
    Sleep(50);
    writeFile(folder / "a", "");
    CHECK(changeTimeOf(folder / "a") > first && changeTimeOf(folder / "b") == ChangeTime::min());
    CHECK(std::chrono::abs(std::chrono::system_clock::now() - first) < std::chrono::hours(1));
}

} // namespace

int main() {
    for (const auto test :
         {namesInAnyScriptWork, aFileThatAGameReadsIsSaved, aFileThatAnotherProgramGuardsStaysWhole,
          aFileThatIsSeizedLateUndoesTheOthers, aScannerIsWaitedFor, aScannerThatHoldsTheDraftLeavesNoLitter,
          aReadOnlyFileStays, hardLinksStayOneFile, anUnfinishedDraftVanishes,
          namesThatWindowsKeepsAreRefused, aStoredPathIsTheSameAsOnLinux, argumentsAreReadAsTheyWereMeant,
          aPathOnAShareStaysThere, changesWithinASecondAreToldApart})
        try {
            const fs::path folder =
                fs::temp_directory_path() / pathOf(concat("carom 测试 ", GetCurrentProcessId()));
            fs::remove_all(folder);
            fs::create_directory(folder);
            test(folder);
            fs::remove_all(folder);
        } catch (const std::exception& error) {
            check(false, error.what(), __LINE__);
        }
    return failures == 0 ? 0 : 1;
}
