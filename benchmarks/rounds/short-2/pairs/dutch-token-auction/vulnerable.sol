// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract DutchTokenAuction {
    IERC20 public immutable token;
    address public immutable seller;
    uint256 public immutable lots;
    uint256 public immutable startPrice;
    uint256 public startedAt;
    uint256 public sold;
    uint256 public totalPaid;
    uint256 public clearingPrice;
    bool public collected;
    mapping(address => uint256) public bought;
    mapping(address => uint256) public paid;

    constructor(IERC20 token_, uint256 lots_, uint256 startPrice_) {
        token = token_;
        seller = msg.sender;
        lots = lots_;
        startPrice = startPrice_;
    }

    function start() external {
        require(msg.sender == seller && startedAt == 0, "not allowed");
        startedAt = block.timestamp;
        require(token.transferFrom(msg.sender, address(this), lots * 1e18), "transfer");
    }

    function ended() public view returns (bool) {
        return startedAt != 0 && (sold == lots || block.timestamp >= startedAt + 1 days);
    }

    function buy(uint256 count) external payable {
        require(startedAt != 0 && !ended(), "closed");
        require(count > 0 && sold + count <= lots, "count");
        clearingPrice = startPrice - (startPrice * (block.timestamp - startedAt)) / 2 days;
        require(msg.value >= count * clearingPrice, "value");
        sold += count;
        totalPaid += msg.value;
        bought[msg.sender] += count;
        paid[msg.sender] += msg.value;
    }

    function claim() external {
        require(ended(), "running");
        uint256 count = bought[msg.sender];
        uint256 rebate = paid[msg.sender] - count * clearingPrice;
        delete bought[msg.sender];
        delete paid[msg.sender];
        require(token.transfer(msg.sender, count * 1e18), "transfer");
        _send(msg.sender, rebate);
    }

    function collect() external {
        require(msg.sender == seller && ended() && !collected, "not allowed");
        collected = true;
        require(token.transfer(seller, (lots - sold) * 1e18), "transfer");
        _send(seller, totalPaid);
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send");
    }
}
