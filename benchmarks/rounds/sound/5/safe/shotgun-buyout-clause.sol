// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// Two equal partners share revenue. Either may name a price for a half; the other must
/// buy at that price within 30 days or is bought out at it.
contract ShotgunBuyoutClause {
    address public immutable first;
    address public immutable second;
    address public soleOwner;
    address public offeror;
    uint256 public price;
    uint256 public answerBy;
    mapping(address => uint256) public credit;

    constructor(address a, address b) {
        require(a != address(0) && b != address(0) && a != b, "partners");
        first = a;
        second = b;
    }

    function payRevenue() external payable {
        if (soleOwner != address(0)) {
            credit[soleOwner] += msg.value;
        } else {
            credit[first] += msg.value / 2;
            credit[second] += msg.value - msg.value / 2;
        }
    }

    function trigger() external payable {
        require(msg.sender == first || msg.sender == second, "not a partner");
        require(offeror == address(0) && msg.value > 0, "bad offer");
        offeror = msg.sender;
        price = msg.value;
        answerBy = block.timestamp + 30 days;
    }

    function offeree() public view returns (address) {
        require(offeror != address(0) && soleOwner == address(0), "no open offer");
        return offeror == first ? second : first;
    }

    function buyInstead() external payable {
        require(msg.sender == offeree() && block.timestamp < answerBy && msg.value == price, "denied");
        soleOwner = msg.sender;
        credit[offeror] += 2 * price;
    }

    function complete() external {
        address seller = offeree();
        require(msg.sender == seller || block.timestamp >= answerBy, "waiting");
        soleOwner = offeror;
        credit[seller] += price;
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
