// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IAllowanceHub {
    function transferFrom(address from, address to, uint160 amount, address token) external;
}

/// @notice Pro-rata token sale: the whole lot is shared among everyone who commits.
contract CommitSale {
    IERC20 public immutable saleToken;
    IERC20 public immutable payToken;
    IAllowanceHub public immutable hub;
    address public immutable seller;
    uint256 public immutable minRaise;
    uint256 public lot;
    uint256 public endsAt;
    uint256 public totalCommitted;
    bool public sellerSettled;
    mapping(address => uint256) public committed;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 saleToken_, IERC20 payToken_, IAllowanceHub hub_, uint256 minRaise_) {
        require(saleToken_ != payToken_ && minRaise_ > 0, "bad config");
        saleToken = saleToken_;
        payToken = payToken_;
        hub = hub_;
        minRaise = minRaise_;
        seller = msg.sender;
    }

    function open(uint88 lot_, uint256 duration) external nonReentrant {
        require(msg.sender == seller && endsAt == 0, "cannot open");
        require(lot_ > 0 && duration >= 3 days && duration <= 30 days, "bad terms");
        lot = lot_;
        endsAt = block.timestamp + duration;
        require(saleToken.transferFrom(msg.sender, address(this), lot_), "transfer failed");
    }

    function commit(uint256 amount) external nonReentrant {
        require(block.timestamp < endsAt, "not open");
        require(amount > 0 && amount <= type(uint160).max, "bad amount");
        committed[msg.sender] += amount;
        totalCommitted += amount;
        hub.transferFrom(msg.sender, address(this), uint160(amount), address(payToken));
    }

    function cancel(uint256 amount) external nonReentrant {
        require(block.timestamp + 1 days < endsAt, "commitments are final");
        committed[msg.sender] -= amount;
        totalCommitted -= amount;
        require(payToken.transfer(msg.sender, amount), "transfer failed");
    }

    function settle() external nonReentrant {
        require(ended(), "not ended");
        uint256 amount = committed[msg.sender];
        require(amount > 0, "nothing committed");
        committed[msg.sender] = 0;
        if (totalCommitted >= minRaise) {
            require(saleToken.transfer(msg.sender, lot * amount / totalCommitted), "transfer failed");
        } else {
            require(payToken.transfer(msg.sender, amount), "transfer failed");
        }
    }

    function settleSeller() external nonReentrant {
        require(ended() && !sellerSettled, "cannot settle");
        sellerSettled = true;
        if (totalCommitted >= minRaise) {
            require(payToken.transfer(seller, totalCommitted), "transfer failed");
        } else {
            require(saleToken.transfer(seller, lot), "transfer failed");
        }
    }

    function ended() public view returns (bool) {
        return endsAt != 0 && block.timestamp >= endsAt;
    }
}
