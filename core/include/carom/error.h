#pragma once

#include <stdexcept>

namespace carom {

/// Bad input or a failed file operation. what() is one UTF-8 sentence meant for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace carom
