//! Compiles the code in the manual as tests.
