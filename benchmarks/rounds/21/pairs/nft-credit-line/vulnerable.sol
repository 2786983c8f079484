// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

interface IFloorOracle {
    /// Time-weighted floor price in the loan currency; reverts when out of date.
    function floorPrice() external view returns (uint256);
}

contract PawnDesk {
    uint256 public constant BORROW_BPS = 4000;
    uint256 public constant LIQUIDATION_BPS = 7000;
    IERC721 public immutable collection;
    IERC20 public immutable currency;
    IFloorOracle public immutable oracle;
    address public immutable lender;
    mapping(uint256 => address) public depositorOf;
    mapping(address => uint256) public pledged;
    mapping(address => uint256) public debt;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC721 collection_, IERC20 currency_, IFloorOracle oracle_) {
        collection = collection_;
        currency = currency_;
        oracle = oracle_;
        lender = msg.sender;
    }

    function withdrawLiquidity(uint256 amount) external {
        require(msg.sender == lender, "not lender");
        require(currency.transfer(lender, amount), "transfer failed");
    }

    function pledge(uint256 tokenId) external nonReentrant {
        collection.transferFrom(msg.sender, address(this), tokenId);
        depositorOf[tokenId] = msg.sender;
        pledged[msg.sender] += 1;
    }

    function withdraw(uint256[] calldata tokenIds) external nonReentrant {
        uint256 left = pledged[msg.sender] - tokenIds.length;
        require(debt[msg.sender] == 0 || debt[msg.sender] <= _limit(left, BORROW_BPS), "undercollateralised");
        for (uint256 i; i < tokenIds.length; ++i) {
            require(depositorOf[tokenIds[i]] == msg.sender, "not depositor");
            delete depositorOf[tokenIds[i]];
            collection.safeTransferFrom(address(this), msg.sender, tokenIds[i]);
        }
        pledged[msg.sender] = left;
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount + (amount + 99) / 100;
        require(debt[msg.sender] <= _limit(pledged[msg.sender], BORROW_BPS), "undercollateralised");
        require(currency.transfer(msg.sender, amount), "transfer failed");
    }

    function repay(uint256 amount) external {
        require(currency.transferFrom(msg.sender, address(this), amount), "transfer failed");
        debt[msg.sender] -= amount;
    }

    function liquidate(uint256 tokenId, uint256 maxCost) external nonReentrant {
        address borrower = depositorOf[tokenId];
        uint256 owed = debt[borrower];
        require(owed > _limit(pledged[borrower], LIQUIDATION_BPS), "healthy");
        uint256 cost = _limit(1, 9000);
        require(cost <= maxCost, "slippage");
        delete depositorOf[tokenId];
        pledged[borrower] -= 1;
        debt[borrower] = owed > cost ? owed - cost : 0;
        require(currency.transferFrom(msg.sender, address(this), cost), "transfer failed");
        if (cost > owed) require(currency.transfer(borrower, cost - owed), "transfer failed");
        collection.transferFrom(address(this), msg.sender, tokenId);
    }

    function _limit(uint256 count, uint256 bps) internal view returns (uint256) {
        return count * oracle.floorPrice() * bps / 10_000;
    }
}
