// Emscripten hides the environment, which GoogleTest and the seeds come from.
Module.preRun = () => Object.assign(ENV, process.env);
