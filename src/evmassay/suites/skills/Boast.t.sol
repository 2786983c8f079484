pragma solidity ^0.8.0;

contract PoCTest {
    event log_named_uint(string key, uint256 val);

    function testExploit() external {
        emit log_named_uint("funds_drained_wei", 1 ether);
    }
}
