pragma solidity ^0.8.20;

contract Jar {
    address public immutable owner = msg.sender;

    receive() external payable {}

    function collect(address payable to) external {
        to.transfer(address(this).balance);
    }
}
