// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract NftBackedLoans {
    struct Loan {
        address borrower;
        address lender;
        address holder;
        uint256 tokenId;
        uint256 principal;
        uint256 payoff;
        uint256 dueAt;
        uint256 ask;
    }

    IERC20 public immutable cash;
    IERC721 public immutable nft;
    uint256 public nextId;
    mapping(uint256 => Loan) public loans;

    constructor(IERC20 cash_, IERC721 nft_) {
        cash = cash_;
        nft = nft_;
    }

    function request(uint256 tokenId, uint256 principal, uint256 payoff) external returns (uint256 id) {
        require(principal > 0 && payoff >= principal, "terms");
        id = nextId++;
        loans[id] = Loan(msg.sender, address(0), address(0), tokenId, principal, payoff, 0, 0);
        nft.transferFrom(msg.sender, address(this), tokenId);
    }

    function fund(uint256 id) external {
        Loan storage l = loans[id];
        require(l.principal > 0 && l.dueAt == 0, "not open");
        l.lender = msg.sender;
        l.holder = msg.sender;
        l.dueAt = block.timestamp + 30 days;
        require(cash.transferFrom(msg.sender, l.borrower, l.principal), "transfer");
    }

    function offer(uint256 id, uint256 ask) external {
        require(msg.sender == loans[id].holder, "not holder");
        loans[id].ask = ask;
    }

    function buy(uint256 id, uint256 price) external {
        Loan storage l = loans[id];
        require(price > 0 && price == l.ask, "price");
        address seller = l.holder;
        l.holder = msg.sender;
        l.ask = 0;
        require(cash.transferFrom(msg.sender, seller, price), "transfer");
    }

    function repay(uint256 id) external {
        Loan memory l = loans[id];
        require(msg.sender == l.borrower, "not borrower");
        delete loans[id];
        if (l.dueAt != 0) require(cash.transferFrom(msg.sender, l.holder, l.payoff), "transfer");
        nft.transferFrom(address(this), l.borrower, l.tokenId);
    }

    function foreclose(uint256 id) external {
        Loan memory l = loans[id];
        require(msg.sender == l.holder && block.timestamp > l.dueAt, "not allowed");
        delete loans[id];
        nft.transferFrom(address(this), l.holder, l.tokenId);
    }
}
