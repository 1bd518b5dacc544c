package rtc

// WaitUntil exports the polling helper to the tests in package rtc_test.
var WaitUntil = waitUntil
