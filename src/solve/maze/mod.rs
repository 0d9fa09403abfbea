//! Shortest slides, and mazes made to order.
