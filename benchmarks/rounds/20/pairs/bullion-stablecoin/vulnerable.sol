// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IBarReceipt {
    function fineGrams(uint256 id) external view returns (uint256);
    function transferFrom(address from, address to, uint256 id) external;
    function safeTransferFrom(address from, address to, uint256 id) external;
}

interface ICoin {
    function mint(address to, uint256 amount) external;
    function burnFrom(address from, uint256 amount) external;
}

interface IGoldFeed {
    function pricePerGram() external view returns (uint256 price, uint256 updatedAt);
}

contract BullionMint {
    struct Bar { address owner; uint256 grams; }

    IBarReceipt public immutable receipts;
    ICoin public immutable coin;
    IGoldFeed public immutable feed;
    uint256 public constant BORROW_BPS = 7_000;
    uint256 public constant LIQUIDATION_BPS = 8_000;
    uint256 public constant SALE_BPS = 9_500;
    mapping(uint256 => Bar) public bars;
    mapping(address => uint256) public gramsOf;
    mapping(address => uint256) public debtOf;

    constructor(IBarReceipt receipts_, ICoin coin_, IGoldFeed feed_) {
        receipts = receipts_;
        coin = coin_;
        feed = feed_;
    }

    function depositBar(uint256 id) external {
        receipts.transferFrom(msg.sender, address(this), id);
        uint256 grams = receipts.fineGrams(id);
        bars[id] = Bar(msg.sender, grams);
        gramsOf[msg.sender] += grams;
    }

    function withdrawBar(uint256 id, address to) external {
        Bar memory bar = bars[id];
        require(bar.owner == msg.sender, "not owner");
        require(debtOf[msg.sender] <= _value(gramsOf[msg.sender] - bar.grams, BORROW_BPS), "ratio");
        delete bars[id];
        receipts.safeTransferFrom(address(this), to, id);
        gramsOf[msg.sender] -= bar.grams;
    }

    function borrow(uint256 amount) external {
        debtOf[msg.sender] += amount;
        require(debtOf[msg.sender] <= _value(gramsOf[msg.sender], BORROW_BPS), "ratio");
        coin.mint(msg.sender, amount);
    }

    function repay(uint256 amount) external {
        debtOf[msg.sender] -= amount;
        coin.burnFrom(msg.sender, amount);
    }

    function liquidate(uint256 id, uint256 maxCost) external {
        Bar memory bar = bars[id];
        uint256 debt = debtOf[bar.owner];
        require(debt > _value(gramsOf[bar.owner], LIQUIDATION_BPS), "healthy");
        uint256 cost = _value(bar.grams, SALE_BPS);
        require(cost <= maxCost, "cost");
        delete bars[id];
        gramsOf[bar.owner] -= bar.grams;
        debtOf[bar.owner] = cost >= debt ? 0 : debt - cost;
        coin.burnFrom(msg.sender, cost);
        if (cost > debt) coin.mint(bar.owner, cost - debt);
        receipts.transferFrom(address(this), msg.sender, id);
    }

    function _value(uint256 grams, uint256 bps) private view returns (uint256) {
        if (grams == 0) return 0;
        (uint256 price, uint256 updatedAt) = feed.pricePerGram();
        require(price > 0 && block.timestamp - updatedAt <= 1 hours, "price");
        return grams * price * bps / 10_000;
    }
}
