# usage: awk -f merge.awk FILE.cpp...    Prints the files as one unit for clang-tidy, each after a #line directive.
# Each program gets a namespace of its own, and its headers go to the top.
# The text is copied, not included, because unused names are reported in a unit's main file only.
FNR == 1 {
    body = body ending
    isProgram = FILENAME ~ /(_test|_fuzzer|\/app\/main)\.cpp$/
    ending = isProgram ? "}\n" : ""
    if (isProgram)
        body = body "namespace program" (++programs) " {\n"
    body = body "#line 1 \"" FILENAME "\"\n"
}
isProgram && /^#include/ {
    if (!/\.moc"/)
        print
    $0 = ""
}
isProgram { sub(/^extern "C"/, "          ") }
/^#define/ { ending = ending "#undef " substr($2, 1, index($2 "(", "(") - 1) "\n" }
{ body = body $0 "\n" }
END { printf "%s", body ending }
