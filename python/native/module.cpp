#include "binding.h"
#include "ludovec/analyze.h"

NB_MODULE(_native, m) {  // NOLINT(performance-unnecessary-value-param): nanobind's signature
  using namespace ludovec;
  using namespace ludovec::python;

  m.doc() = "The C++ library, name for name. The package `ludovec` is the way to use it.";
  m.attr("VERSION") = LUDOVEC_VERSION;

  const nb::exception<Error> error(m, "Error");
  const nb::exception<InputError> input(m, "InputError",
                                        nb::make_tuple(error, nb::handle(PyExc_ValueError)));
  const nb::exception<SystemError> machine(m, "MachineError",
                                           nb::make_tuple(error, nb::handle(PyExc_OSError)));
  error.attr("__doc__") = "Base of ludovec's errors. The message names the file, place and cause.";
  input.attr("__doc__") = "A file or a value that cannot be used as it is.";
  machine.attr("__doc__") = "A full disk, an unwritable folder or a missing program.";

  bind_tracks(m);
  bind_games(m);
  bind_embedding(m);
  bind_analysis(m);
  bind_results(m);
}
