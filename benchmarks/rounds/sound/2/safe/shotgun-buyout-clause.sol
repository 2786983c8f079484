// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Shotgun clause for two partners. One names and escrows a price; the other must buy or sell at
// it. A partner who stays silent for 30 days loses the half share at the named price on purpose.
contract ShotgunBuyoutClause {
    address public immutable first;
    address public immutable second;
    address public offeror;
    address public soleOwner;
    uint256 public price;
    uint256 public answerBy;
    mapping(address => uint256) public credit;

    constructor(address partner) {
        require(partner != address(0) && partner != msg.sender, "bad partner");
        first = msg.sender;
        second = partner;
    }

    function offeree() public view returns (address) {
        require(offeror != address(0), "no offer");
        return offeror == first ? second : first;
    }

    function trigger() external payable {
        require(msg.sender == first || msg.sender == second, "not a partner");
        require(offeror == address(0) && msg.value > 0, "cannot trigger");
        offeror = msg.sender;
        price = msg.value;
        answerBy = block.timestamp + 30 days;
    }

    function buyInstead() external payable {
        require(msg.sender == offeree() && soleOwner == address(0), "cannot buy");
        require(block.timestamp < answerBy && msg.value == price, "bad answer");
        soleOwner = msg.sender;
        credit[offeror] += 2 * price;
    }

    function completeSale() external {
        address seller = offeree();
        require(soleOwner == address(0), "done");
        require(msg.sender == seller || block.timestamp >= answerBy, "waiting");
        soleOwner = offeror;
        credit[seller] += price;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
