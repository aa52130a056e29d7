//! Conway's Game of Life, stepped in place at vector speed.
