#include "command.h"

int main(int argc, char** argv) { return ludovec::cli::run_program(argc, argv); }
