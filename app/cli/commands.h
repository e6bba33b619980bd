#pragma once

// The commands of `carom`. Each returns its exit status, or throws an Error for status 2.

#include <carom/contacts.h>

#include <optional>
#include <string>
#include <vector>

namespace carom::cli {

inline constexpr int exitFine = 0;
inline constexpr int exitFindings = 1;
inline constexpr int exitBadInput = 2;

struct CheckArguments {
    std::vector<std::string> files;
    bool json = false;
    std::optional<Touching> touching;
    std::optional<double> tolerance;
    std::optional<double> gap;
    std::optional<IndexKind> index;
};

struct SimulateArguments {
    std::string file;
    bool json = false;
    std::optional<double> frames;
    std::optional<double> time;
    std::optional<double> fps;
    std::optional<BounceMode> bounce;
    std::optional<EdgeMode> edges;
    std::optional<std::string> trace;
    std::optional<std::string> events;
};

struct ConvertArguments {
    std::string input;
    std::string output;
};

int check(const CheckArguments& arguments);
int simulate(const SimulateArguments& arguments);
int convert(const ConvertArguments& arguments);

} // namespace carom::cli
