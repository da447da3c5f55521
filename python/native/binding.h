// What every part of the module shares: plain structs as Python values, and long calls.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <exception>

#include "arrays.h"
#include "ludovec/progress.h"

namespace ludovec::python {

using namespace nb::literals;
using Path = std::filesystem::path;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

void bind_tracks(nb::module_& m);
void bind_games(nb::module_& m);
void bind_embedding(nb::module_& m);
void bind_analysis(nb::module_& m);
void bind_results(nb::module_& m);

template <typename T, typename Member>
struct Field {
  const char* name;
  Member T::*member;
};

template <typename T, typename Member>
Field<T, Member> field(const char* name, Member T::*member) {
  return {name, member};
}

/// Binds a struct as a value that is read-only, comparable if the struct is, and picklable.
template <typename T, typename... Members>
nb::class_<T> bind_value(nb::module_& m, const char* name, const char* doc,
                         Field<T, Members>... fields) {
  nb::class_<T> type(m, name, doc);
  (type.def_ro(fields.name, fields.member), ...);
  type.def("__getstate__", [=](const T& value) { return nb::make_tuple(value.*fields.member...); });
  type.def("__setstate__", [=](T& value, const nb::tuple& state) {
    T read;
    std::size_t i = 0;
    ((read.*fields.member = nb::cast<Members>(state[i++])), ...);
    new (&value) T(std::move(read));
  });
  type.def("__repr__", [name, names = std::vector{fields.name...}](nb::handle self) {
    const nb::object shown = nb::module_::import_("reprlib").attr("Repr")();
    shown.attr("maxstring") = shown.attr("maxother") = 100;
    std::string text;
    for (const char* part : names) {
      text += (text.empty() ? "" : ", ") + std::string(part) + "=";
      text += nb::cast<std::string>(shown.attr("repr")(self.attr(part)));
    }
    return std::string(name) + "(" + text + ")";
  });
  if constexpr (std::equality_comparable<T>) {
    type.def(
        "__eq__", [](const T& a, const T& b) { return a == b; }, nb::is_operator(),
        nb::sig("def __eq__(self, other: object, /) -> bool"));
  }
  return type;
}

/// Python's progress callback: the stage, how much is done, and the total or 0.
using Watcher = std::function<void(std::string_view, std::int64_t, std::int64_t)>;

/// Runs `work(progress)` without the GIL. Now and then it takes the GIL to tell `watcher` and to
/// look for Ctrl-C; an exception from either cancels the work and is raised afterwards.
template <typename Work>
auto run_long(const Watcher& watcher, Work work) {
  constexpr std::chrono::milliseconds kPause(50);
  std::exception_ptr raised;
  auto told = std::chrono::steady_clock::now();
  const Progress progress = [&](const ProgressEvent& event) {
    if (raised || std::chrono::steady_clock::now() - told < kPause) return !raised;
    const nb::gil_scoped_acquire gil;
    try {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      watcher(event.stage, event.done, event.total);
    } catch (const nb::python_error&) {
      raised = std::current_exception();
    }
    told = std::chrono::steady_clock::now();
    return !raised;
  };
  try {
    const nb::gil_scoped_release release;
    return work(progress);
  } catch (const Error&) {
    if (raised) std::rethrow_exception(raised);
    throw;
  }
}

/// Calls a method that the package writes in Python, such as one that needs pandas.
inline nb::object call_python(const char* module, const char* function, nb::handle self) {
  return nb::module_::import_(module).attr(function)(self);
}

}  // namespace ludovec::python
