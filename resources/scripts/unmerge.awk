# A filter for clang-tidy's output: turns a place in a unit that merge.awk wrote into the place in the source.
match($0, /^[^:]*\/merged_[a-z]+\.cpp:[0-9]+/) {
    split(substr($0, 1, RLENGTH), place, ":")
    source = place[1]
    start = 0
    for (line = 1; line < place[2] + 0 && (getline text <place[1]) > 0; ++line)
        if (text ~ /^#line 1 "/) {
            source = substr(text, 10, length(text) - 10)
            start = line
        }
    close(place[1])
    $0 = source ":" (place[2] - start) substr($0, RLENGTH + 1)
}
{ print }
