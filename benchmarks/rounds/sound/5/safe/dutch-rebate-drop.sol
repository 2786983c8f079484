// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// Falling-price sale of passes. Everybody ends up paying the final price;
/// rebates that are unclaimed 90 days after the sale go to the creator.
contract DutchRebateDrop {
    uint256 public constant SUPPLY = 500;
    uint256 public constant START_PRICE = 1 ether;
    uint256 public constant FLOOR_PRICE = 0.1 ether;
    uint256 public constant DURATION = 1 days;
    uint256 public constant REBATE_WINDOW = 90 days;
    address public immutable creator = msg.sender;
    uint256 public immutable start = block.timestamp;
    uint256 public sold;
    uint256 public clearingPrice = FLOOR_PRICE;
    bool public proceedsTaken;
    mapping(address => uint256) public passes;
    mapping(address => uint256) public paid;

    function price() public view returns (uint256) {
        uint256 elapsed = block.timestamp - start;
        if (elapsed >= DURATION) return FLOOR_PRICE;
        return START_PRICE - ((START_PRICE - FLOOR_PRICE) * elapsed) / DURATION;
    }

    function finished() public view returns (bool) {
        return sold == SUPPLY || block.timestamp >= start + DURATION;
    }

    function buy(uint256 count) external payable {
        require(!finished() && count > 0 && count <= SUPPLY - sold, "unavailable");
        uint256 unit = price();
        require(msg.value >= unit * count, "underpaid");
        sold += count;
        passes[msg.sender] += count;
        paid[msg.sender] += msg.value;
        if (sold == SUPPLY) clearingPrice = unit;
    }

    function claimRebate() external {
        require(finished() && block.timestamp < start + DURATION + REBATE_WINDOW, "window");
        uint256 rebate = paid[msg.sender] - passes[msg.sender] * clearingPrice;
        require(rebate > 0, "no rebate");
        paid[msg.sender] -= rebate;
        _send(msg.sender, rebate);
    }

    function takeProceeds() external {
        require(msg.sender == creator && finished() && !proceedsTaken, "denied");
        proceedsTaken = true;
        _send(creator, sold * clearingPrice);
    }

    function sweepExpired() external {
        require(msg.sender == creator && block.timestamp >= start + DURATION + REBATE_WINDOW, "denied");
        proceedsTaken = true;
        _send(creator, address(this).balance);
    }

    function _send(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
