//! Makes the weights, books and strategies of Plyground's bots.
