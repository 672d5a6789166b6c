// sim-dism: runs a DISM program.
#include "commands/sim_dism/options.h"
#include "driver/options.h"
#include "platform/files.h"
#include "platform/messages.h"
#include "platform/stack.h"
#include "runtime/outcome.h"

int main(int argc, char** argv) {
  using namespace djc;
  try {
    ignoreWriteSignals();
    const std::optional<dism::SimulatorOptions> options = dism::parseOptions(argc, argv);
    if (!options) return 0;
    // Native code nests its calls on our stack, and `ulimit -s` may have left little.
    const int status = runOnLargeStack([&] { return dism::simulateFile(*options); });
    if (status == dism::kFaultExitStatus && options->path.ends_with(".dj")) {
      addNote("sim-dism", "a .dj file must be compiled first; `djc --run` does both");
    }
    return status;
  } catch (const UsageError& error) {
    complain("sim-dism", error);
    return kWrongCallStatus;
  } catch (const std::exception& error) {
    complain("sim-dism", error);
    return dism::kFaultExitStatus;
  }
}
