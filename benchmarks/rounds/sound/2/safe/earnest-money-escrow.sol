// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Earnest money for a private sale of a title recorded here. A buyer who fails to complete loses
// the 10% earnest to the seller; a seller who backs out loses an equal bond to the buyer.
contract EarnestMoneyEscrow {
    enum Stage { Offered, Reserved, Closed }

    address public immutable seller;
    address public immutable buyer;
    uint256 public immutable earnest;
    address public titleHolder;
    uint256 public completeBy;
    Stage public stage;
    mapping(address => uint256) public credit;

    constructor(address buyer_) payable {
        require(buyer_ != address(0) && msg.value > 0, "bad terms");
        seller = msg.sender;
        titleHolder = msg.sender;
        buyer = buyer_;
        earnest = msg.value;
    }

    function reserve() external payable {
        require(msg.sender == buyer && stage == Stage.Offered && msg.value == earnest, "cannot reserve");
        stage = Stage.Reserved;
        completeBy = block.timestamp + 45 days;
    }

    function complete() external payable {
        require(msg.sender == buyer && stage == Stage.Reserved, "cannot complete");
        require(block.timestamp < completeBy && msg.value == 9 * earnest, "late or short");
        stage = Stage.Closed;
        titleHolder = buyer;
        credit[seller] += 11 * earnest;
    }

    function sellerExit() external {
        require(msg.sender == seller && stage != Stage.Closed, "cannot exit");
        if (stage == Stage.Offered) credit[seller] += earnest;
        else credit[block.timestamp < completeBy ? buyer : seller] += 2 * earnest;
        stage = Stage.Closed;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
