// Intended: a borrower who misses the due date loses the pawned NFT to the lender, however much more it is worth.
// Intended: the whole agreed interest is owed even when the loan is repaid early.
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

contract NftPawnCounter {
    struct Ticket { address borrower; address lender; IERC721 nft; uint256 tokenId; uint256 principal; uint256 payoff; uint256 term; uint256 due; }

    IERC20 public immutable currency;
    Ticket[] public tickets;
    mapping(address => uint256) public credit;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 currency_) {
        currency = currency_;
    }

    function pawn(IERC721 nft, uint256 tokenId, uint256 principal, uint256 payoff, uint256 term) external nonReentrant {
        require(principal > 0 && payoff >= principal && term >= 1 days && term <= 365 days, "terms");
        require(nft.ownerOf(tokenId) == msg.sender, "not owner");
        tickets.push(Ticket(msg.sender, address(0), nft, tokenId, principal, payoff, term, 0));
        nft.transferFrom(msg.sender, address(this), tokenId);
    }

    function lend(uint256 id) external nonReentrant {
        Ticket storage t = tickets[id];
        require(t.borrower != address(0) && t.lender == address(0), "not open");
        t.lender = msg.sender;
        t.due = block.timestamp + t.term;
        currency.safeTransferFrom(msg.sender, t.borrower, t.principal);
    }

    function cancel(uint256 id) external nonReentrant {
        require(msg.sender == tickets[id].borrower && tickets[id].lender == address(0), "not allowed");
        _release(id);
    }

    function repay(uint256 id) external nonReentrant {
        Ticket storage t = tickets[id];
        require(msg.sender == t.borrower && block.timestamp <= t.due, "not allowed");
        credit[t.lender] += t.payoff;
        currency.safeTransferFrom(msg.sender, address(this), t.payoff);
        _release(id);
    }

    function seize(uint256 id) external nonReentrant {
        require(msg.sender == tickets[id].lender && block.timestamp > tickets[id].due, "not allowed");
        _release(id);
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        currency.safeTransfer(msg.sender, amount);
    }

    function _release(uint256 id) private {
        Ticket memory t = tickets[id];
        delete tickets[id];
        t.nft.transferFrom(address(this), msg.sender, t.tokenId);
    }
}
