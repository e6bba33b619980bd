#pragma once

#include <carom/error.h>
#include <carom/scene.h>

#include <functional>

namespace carom::test {

/// Reads a scene, which may fail with an Error. One that was read must then survive saving, a check and a
/// short run; otherwise this aborts.
void exercise(const std::function<Scene()>& read);

/// Aborts, with the promise, unless it holds.
void require(bool holds, const std::string& promise);
void requireOneLine(const Error& error);

} // namespace carom::test
