#pragma once

namespace carom {

/// Working memory, which a copy of the run does not take along.
template <class Value>
struct Scratch : Value {
    Scratch() = default;
    Scratch(const Scratch&) : Value() {}
    Scratch& operator=(const Scratch&) = delete;
};

} // namespace carom
